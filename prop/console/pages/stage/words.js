// Everything on the stage that is read. The scene holds no text that it would be wrong to show.

import { SIDES, counted, h, histogram, region, titled, unsaved } from "../dom.js";

const fit = (text, room) => (text.length > 2 * room ? ".longer" : text.length > room ? ".long" : "");
const fitted = (tag, text, room) => h(tag + fit(text, room), text);

function headline({ act, contest }) {
  if (act?.act === "result") return [act.headline, act.caption, act.saved];
  if (act?.act === "victory") return [act.text, "", act.saved];
  if (!contest) return ["Dicing Dome", "", true];
  const round = contest.round ? `Round ${contest.round}` : "";
  return [titled(contest.kind), round, act?.saved ?? true];
}

region(document.querySelector("h1"), headline, ([text, caption, saved]) => [
  fitted("span", text || "Dicing Dome", 24),
  (caption || !saved) && h("small", caption, unsaved(saved)),
]);

function sideFacts(scene, side) {
  const { act, contest, thud } = scene;
  const { name, sheet, streak, hand } = scene.sides[side];
  if (contest?.rivals.length > 2) {
    return { crowd: contest.rivals.filter((_, place) => SIDES[place % 2] === side) };
  }
  const result = act?.act === "result" ? act : null;
  const lines = result?.lines.filter((line) => line.side === side) ?? [];
  const thrower = name && (lines[0]?.who ?? name); // the seat may be the next player's by now
  return {
    name: thrower,
    streak,
    scores: !contest && thrower === name && sheet?.scores,
    roll: result?.rolls[side],
    lines,
    dealt: contest?.rivals.find((rival) => rival.side === side)?.dealt,
    reason: scene.clatters[side]?.text || (thud?.side === side && thud.text),
    blocked: hand === "blocked",
  };
}

function sideWords(side, { crowd, name, streak, scores, roll, lines, dealt, reason, blocked }) {
  if (crowd) {
    return crowd.map((each) =>
      h(each.out ? "p.rival.out" : "p.rival", fitted("span", each.name, 16), " ", h("b", `dealt ${each.dealt}`)),
    );
  }
  const change = ({ delta, text }) =>
    h(delta > 0 ? "p.change.gain" : "p.change.loss", `${delta > 0 ? "▲" : "▼"}\u00a0${text}`);
  return [
    h("p.side", side),
    name && fitted("h2", name, 10),
    roll && h("p.unseen", `rolls ${roll}`),
    streak > 1 && h("p.streak", `${streak} wins in a row`),
    lines.map(change),
    dealt !== undefined && [h("p.number", dealt), h("p.faint", "dealt")],
    (reason || blocked) && h("p.loss", reason || "✕"),
    scores &&
      lines.length < 2 &&
      h("div.scores", Object.entries(scores).map(([stat, score]) => h("span", h("small", stat), score))),
  ];
}

for (const side of SIDES) {
  region(
    document.getElementById(side),
    (scene) => sideFacts(scene, side),
    (facts) => sideWords(side, facts),
  );
}

function footLine({ act, thud, prompt }) {
  if (act?.act !== "blow") return (!thud?.side && thud?.text) || prompt;
  const blow = act.text || `${act.attacker} → ${act.defender}`;
  return act.damage || !act.text ? `${blow}: ${act.damage}` : blow;
}

function blackShare({ contest }) {
  if (contest?.rivals.length !== 2) return null;
  const [black, white] = SIDES.map((side) => contest.rivals.find((each) => each.side === side).dealt);
  return (black + 3) / (black + white + 6); // so that a first scratch does not fill the bar
}

function tally({ duels, contests, best_streak, best_name, faces }) {
  const figure = (number, label) => h("p", h("b", number.toLocaleString("en")), " ", label);
  const today = (number, noun) => figure(number, `${counted(number, noun).split(" ")[1]} today`);
  return [
    today(duels, "duel"),
    contests > 0 && today(contests, "contest"),
    figure(best_streak, best_name ? `best streak, ${best_name}` : "best streak"),
    histogram(faces, "Today's rolls"),
  ];
}

document.querySelector("#foot").append(
  region("div", blackShare, (share) => h("div.tug", h("i", { style: { width: `${100 * share}%` } }))),
  region(h("p.prompt", { "aria-live": "polite" }), footLine, (text) => text && fitted("span", text, 32)),
  region("p.notice", (scene) => scene.notice, (text) => text || []),
  region("div.tally", (scene) => scene.tally, tally),
);
