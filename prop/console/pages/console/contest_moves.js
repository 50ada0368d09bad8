// The drawers for what is done between a contest's rounds, and after its end.

import { h, signed } from "../dom.js";
import { button, chooseName, confirm, drawer, field, finish, form, number, select, textBox } from "./controls.js";
import { names, scoreName, state } from "./state.js";

function aid(name) {
  const [amount, giver] = [number(2, 1, 20, { required: true }), textBox()];
  const give = (sign) => finish("contest/aid", { name, bonus: sign * amount.valueAsNumber, by: giver.value });
  // Two buttons, since a phone's number pad may have no minus.
  return form(
    () => give(1),
    h("div.row.level", field("On the next roll", amount), field("Given by", giver)),
    h("div.row", h("button", "Aid"), button("Hinder", () => amount.reportValidity() && give(-1))),
  );
}

function restore(name) {
  const points = number(3, 1, 999, { required: true });
  return form(
    () => finish("contest/restore", { name, points: points.valueAsNumber }),
    h("div.row.level", field("Points to give back", points), h("button", "Restore")),
  );
}

function aim({ name, target }, contest) {
  const rivals = contest.contestants.filter((each) => each.standing === "in" && each.name !== name);
  if (contest.style !== "melee" || rivals.length < 2) return null;
  const whom = select([["", "The next in order"], ...rivals.map((each) => [each.name, each.name])], target ?? "");
  whom.onchange = () => finish("contest/target", { name, defender: whom.value || null });
  return field("Attacks", whom);
}

export function meddle(contestant, contest) {
  const { name, evidence } = contestant;
  const move = (label, route, more, kind) => button(label, () => finish(route, { name, ...more }), kind);
  drawer(
    name,
    h("p.small.faint", `${scoreName(contestant.stat)}, skill ${signed(contestant.skill)}, dealt ${contestant.dealt}`),
    evidence && move("Disqualify", "contest/disqualify", {}, "danger"),
    contest.state === "under_way" &&
      contestant.standing === "in" && [
        aim(contestant, contest),
        aid(name),
        restore(name),
        h("div.row", move("Try a cheat", "contest/cheat"), move("Grant a cheat", "contest/cheat", { granted: true })),
        move("Fold", "contest/fold", {}, "danger"),
      ],
  );
}

// Each onlooker has one watch, so the next needs a name of their own.
function unusedName() {
  const { contestants, acted } = state.contest;
  const taken = [...acted, ...contestants.map((each) => each.name)];
  let name = "An onlooker";
  for (let count = 2; taken.includes(name); count++) name = `Onlooker ${count}`;
  return name;
}

function makeUpOnlooker() {
  const name = textBox({ value: unusedName(), required: true });
  const [mind, level] = [number(10, 1, 30, { required: true }), number(1, 0, 40, { required: true })];
  drawer(
    "An onlooker who is on no sheet",
    form(
      () => finish("contest/watch", { name: name.value, score: mind.valueAsNumber, level: level.valueAsNumber }),
      field("Name", name),
      h("div.row", field(scoreName("MIND"), mind), field("Level", level)),
      h("button.main", "Watch"),
    ),
  );
}

export function watch() {
  const { contestants, acted, renamed } = state.contest;
  const earlier = new Map(Object.entries(renamed));
  const knownAs = (name) => earlier.get(name) ?? name;
  const rivals = contestants.map((each) => each.name);
  const everyone = [...names().filter((name) => !rivals.includes(knownAs(name))), ...rivals];
  chooseName(
    "Who watches for cheats?",
    everyone.filter((name) => !acted.includes(name) && !acted.includes(knownAs(name))),
    (name) => finish("contest/watch", { name }),
    button("Make one up", makeUpOnlooker),
    acted.length > 0 && h("p.small.faint", `These have had their turn: ${acted.join(", ")}.`),
  );
}

export function abort() {
  confirm("Call it off?", "The contest ends with no winner.", "Call it off", () => finish("contest/abort"));
}
