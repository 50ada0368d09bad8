// Safari before 16.4 knows only the prefixed name, and an iPhone knows neither.

export function fillScreen() {
  const page = document.documentElement;
  const request = page.requestFullscreen || page.webkitRequestFullscreen;
  if (request) request.call(page);
}
