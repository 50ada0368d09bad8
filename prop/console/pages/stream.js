// Follows a stream of events, through sleep, lost Wi-Fi and restarts.

const SILENCE_MS = 12000; // three of the dome's beats
const RETRY_MS = 1000;

// Returns a function that stops it.
export function follow(url, listeners, inTouch) {
  let source, timer, heardAt = 0;

  function after(ms, then) {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  }

  function hangUp() {
    clearTimeout(timer);
    source?.close();
  }

  function lost() {
    hangUp();
    after(RETRY_MS, connect);
    inTouch(false);
  }

  function connect() {
    hangUp();
    if (document.hidden) return; // a browser allows only six streams, so a hidden tab holds none
    source = new EventSource(url);
    source.onerror = lost;
    after(SILENCE_MS, lost);
    for (const [name, listener] of Object.entries({ beat() {}, ...listeners })) {
      source.addEventListener(name, (event) => {
        heardAt = Date.now();
        after(SILENCE_MS, lost);
        listener(JSON.parse(event.data));
        inTouch(true);
      });
    }
  }

  function wake() {
    if (!document.hidden && Date.now() - heardAt > SILENCE_MS) inTouch(false);
    connect();
  }

  const listening = new AbortController();
  document.addEventListener("visibilitychange", wake, listening);
  addEventListener("online", wake, listening);
  addEventListener("offline", lost, listening);
  connect();
  return () => {
    listening.abort();
    hangUp();
  };
}
