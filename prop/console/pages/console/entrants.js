// Setting up a Contest of Skills, with its odds before it starts.

import { h, region, titled } from "../dom.js";
import { act, explain, get, post } from "./api.js";
import { button, field, form, number, select, switchBox, textBox } from "./controls.js";
import { ATTRIBUTES, names, scoreName, state } from "./state.js";

const MOST = 8;
const QUICK = ""; // no character has this name
const KINDS = { race: "DEX", poker: "MIND", song: "CHA", boxing: "STR" };
const TRAININGS = ["primary", "secondary", "minor", "none"].map((each) => [each, titled(each)]);
const STYLES = [["melee", "Everyone, in turn"], ["top", "Only the highest roll"]];

export function percent(chance, exact) {
  if (!exact) return `about ${Math.round(100 * chance)}%`;
  const extreme = chance > 0 && chance < 0.001 ? "under 0.1%" : chance < 1 && chance > 0.999 && "over 99.9%";
  return extreme || `${(100 * chance).toFixed(1)}%`;
}

export function describeOdds({ chances, exact, trials }) {
  if (!exact) return `These chances are an estimate, from ${trials} trial contests.`;
  const [[favourite, best], [, worst]] = Object.entries(chances).sort((a, b) => b[1] - a[1]);
  const ratio = best / worst;
  if (ratio < 1.05) return "Exact odds. A fair bet is evens.";
  const bet = ratio > 1000 ? "over 1,000" : ratio.toFixed(ratio < 10 ? 1 : 0);
  return `Exact odds. A fair bet is ${bet} to 1 on ${favourite}.`;
}

const sheetOf = (name) => state.party.find((sheet) => sheet.name === name);
const seated = () => [state.table.sides.black.seated, state.table.sides.white.seated];

// `usual` gives the stat and the training to offer for a sheet.
function entrant(name, place, usual, remove) {
  const who = select([], "");
  const stats = select(ATTRIBUTES.map((each) => [each, scoreName(each)]), "STR");
  const training = select(TRAININGS, "none");
  const about = h("p.small.faint");
  const alias = textBox({ value: `Stranger ${place}`, required: true });
  const [score, level] = [number(10, 1, 30, { required: true }), number(1, 0, 40, { required: true })];
  const quick = h("div.stack", field("Name", alias), h("div.row", field("Score", score), field("Level", level)));
  const node = h(
    "div.card",
    { role: "group", "aria-label": `Contestant ${place}` },
    field("Who", who),
    quick,
    about,
    h("div.row", field("Stat", stats), field("Training", training)),
    remove && button("Leave out", () => remove(node)),
  );
  let sheet = sheetOf(name), chosen = false;

  // The sheet is followed by its id, so that a rename keeps the choice.
  node.followParty = () => {
    if (sheet) alias.value = state.party.some((each) => each.id === sheet.id) ? alias.value : sheet.name;
    sheet = state.party.find((each) => each.id === sheet?.id);
    const offered = new Set([...names(), ...(sheet ? [sheet.name] : [])]); // even if benched since
    who.replaceChildren(...select([...[...offered].map((each) => [each, each]), [QUICK, "A quick opponent"]]).children);
    who.value = sheet?.name ?? QUICK;
    describe();
  };
  function describe() {
    quick.hidden = Boolean(sheet);
    about.hidden = !sheet;
    for (const input of [alias, score, level]) input.disabled = quick.hidden; // or a hidden fault stops Start
    if (sheet) about.textContent = `${sheet.class || "Level"} ${sheet.level}${sheet.background && ` · ${sheet.background}`}`;
  }
  node.offerUsual = ({ evenIfChosen }) => {
    if (chosen && !evenIfChosen) return;
    const offer = usual(sheet);
    stats.value = offer.stat ?? stats.value;
    training.value = offer.training ?? (chosen ? training.value : "none");
  };
  stats.onchange = training.onchange = () => (chosen = true);
  who.onchange = () => {
    sheet = sheetOf(who.value);
    describe();
    node.offerUsual({ evenIfChosen: true });
  };
  node.fault = () => {
    if (!alias.checkValidity()) return `Give contestant ${place} a name.`;
    if (!score.checkValidity()) return `Give ${alias.value} a whole score from 1 to 30.`;
    return !level.checkValidity() && `Give ${alias.value} a whole level from 0 to 40.`;
  };
  node.entry = () => ({
    name: who.value || alias.value,
    stat: stats.value,
    training: training.value,
    ...(!sheet && { score: score.valueAsNumber, level: level.valueAsNumber }),
  });
  node.followParty();
  node.offerUsual({});
  return node;
}

function setUp() {
  let kind = "race", places = 0, asked = 0, choices = [], touched = false;
  const rows = h("div.stack");
  const odds = h("p.lines", { role: "status" });
  const own = h("input", { placeholder: "pie-eating contest", maxLength: 60 });
  const ownField = h("div", { hidden: true }, field("What is it called?", own));
  const style = select(STYLES, "melee");
  const styleField = h("div", field("Who attacks in a round?", style));
  const stakes = textBox({ placeholder: "500 gold", maxLength: 120 });
  const open = switchBox({ checked: true });
  const more = button("Add a contestant", () => changed(add()));
  const contestants = () => [...rows.children].map((row) => row.entry());
  const kindName = () => kind || own.value.trim() || "contest";
  const line = () => ({ contestants: contestants(), style: style.value });

  function usual(sheet) {
    const last = choices.find((each) => each.character === sheet?.id && each.kind === kindName().toLowerCase());
    return last ?? { stat: KINDS[kind] };
  }

  function offerUsual(options) {
    for (const row of rows.children) row.offerUsual(options);
  }

  async function reckon() {
    const turn = ++asked;
    more.hidden = rows.children.length >= MOST;
    styleField.hidden = rows.children.length < 3;
    const describe = (answer) => {
      const each = Object.entries(answer.chances).map(([name, chance]) => `${name} ${percent(chance, answer.exact)}`);
      return `${each.join(", ")}.\n${describeOdds(answer)}`;
    };
    const fault = [...rows.children].map((row) => row.fault()).find(Boolean);
    const text = fault || (await post("contest/odds", line()).then(describe, explain));
    if (turn === asked) odds.textContent = text;
  }

  function changed() {
    touched = true;
    reckon();
  }

  function add(seat) {
    const taken = [...contestants().map((each) => each.name), ...seated()];
    const name = seat ?? names().find((each) => !taken.includes(each)) ?? QUICK;
    const remove = places >= 2 && ((row) => changed(row.remove()));
    rows.append(entrant(name, ++places, usual, remove));
  }

  const kinds = [...Object.keys(KINDS), ""].map((each) => {
    const chip = button(each ? titled(each) : "Other", choose, "", { "aria-pressed": each === kind });
    function choose() {
      kind = each;
      for (const other of kinds) other.setAttribute("aria-pressed", other === chip);
      style.value = kind === "poker" ? "top" : "melee";
      ownField.hidden = kind !== "";
      offerUsual({ evenIfChosen: true });
      reckon();
    }
    return chip;
  });

  // The first two follow the seats, but only until the game master has chosen anything.
  let followed;
  rows.dataset.live = "";
  rows.update = () => {
    const now = JSON.stringify([state.party, state.benched, touched || seated()]);
    if (now === followed) return;
    followed = now;
    if (touched) {
      for (const row of rows.children) row.followParty();
    } else {
      const [black, white] = seated();
      rows.replaceChildren();
      places = 0;
      add(black);
      add(white === black ? null : white);
    }
    reckon();
  };
  rows.oninput = () => {
    touched = true;
    followed = JSON.stringify([state.party, state.benched, touched]);
  };
  rows.onchange = changed;
  style.onchange = reckon;
  own.onchange = () => reckon(offerUsual({}));
  rows.update();
  get("contest/choices").then(
    (answer) => {
      choices = answer.choices;
      if (choices.length) reckon(offerUsual({}));
    },
    () => {}, // the kind's own stat is offered instead
  );

  const start = () => ({ ...line(), kind: kindName(), open: open.checked, stakes: stakes.value });
  const node = form(
    async () => (await act("contest/start", start(), { quietly: true })) && scrollTo(0, 0),
    h("h2", "A new Contest of Skills"),
    h("div.row.chips", { role: "group", "aria-label": "Kind of contest" }, kinds),
    ownField,
    rows,
    more,
    styleField,
    field("Stakes", stakes),
    h("label.toggle", h("span", h("b", "Open contest"), "The players see each total, and the points that they know of."), open),
    odds,
    h("button.main", "Start the contest"),
  );
  // On a phone, Enter is how the keyboard is put away.
  node.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    event.target.blur();
  };
  return node;
}

// It waits for the contest's own report, or its coming would tell that the tumbling round is the last.
export const entrants = region(
  "div",
  ({ party, table, contest }) => (party && !table.contest && contest?.state !== "under_way" ? [table.session, table.campaign?.system] : null),
  setUp,
);
