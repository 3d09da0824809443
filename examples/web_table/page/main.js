// Signing in, and playing frames on the felt. They wait in a queue while earlier cards are dealt.

import { $, h, show } from "./dom.js";
import * as draw from "./draw.js";
import { connect, redial, send } from "./line.js";
import * as rail from "./rail.js";
import * as seeds from "./seeds.js";

const MS_A_CARD = 260;
const MS_TO_READ_A_RESULT = 4000;

const queue = [];
let token, latest, frame, scene, deadline, resultShownAt;
let isSeated = false;
let isNewConnection = true;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function opened() {
  [isSeated, isNewConnection] = [false, true];
  token = localStorage.getItem("token");
  if (token) send({ token });
  else askName("");
}

function askName(refusal) {
  show($("name-refusal"), refusal);
  $("sit").disabled = false;
  if (!$("door").open) $("door").showModal();
}

function heard(message) {
  switch (message.type) {
    case "welcome":
      localStorage.setItem("token", (token = message.token));
      isSeated = true;
      if ($("door").open) rail.pause();
      $("door").close();
      break;
    case "signed_out":
      if (localStorage.getItem("token") === token) localStorage.removeItem("token");
      opened();
      break;
    case "refused":
      if (!isSeated) askName(message.message);
      else if (message.is_seed) seeds.refuse(message.message);
      else rail.refuse(message.message);
      break;
    case "table":
      latest = message;
      deadline = message.seconds_left === null ? null : performance.now() + 1000 * message.seconds_left;
      seeds.watch(message, isNewConnection);
      isNewConnection = false;
      if (queue.push(message) === 1) playQueue();
  }
}

async function playQueue() {
  for (; queue.length; queue.shift()) {
    const next = queue[0];
    while (!next.result && isReadingResult()) await sleep(50);
    for (const event of scene ? next.table.events : []) {
      const isHurried =
        document.hidden || queue.length > 20 || matchMedia("(prefers-reduced-motion)").matches;
      if (isHurried || !playEvent(event)) continue;
      scene.isDealing = true;
      draw.felt(frame, scene);
      rail.wait();
      await sleep(MS_A_CARD);
    }
    if (next.table.decision_number !== frame?.table.decision_number) resultShownAt = performance.now();
    frame = next;
    scene = sceneOf(frame.table);
    render();
  }
}

/** Another's bet, or new rules, clear the table. Your cards stay a while, unless you move on. */
function isReadingResult() {
  const { you, table, seconds } = latest;
  const isInAgain = [...table.bets, ...(table.turn ? table.hands : [])].some((bet) => bet.player === you);
  const ms = Math.min(MS_TO_READ_A_RESULT, 500 * seconds); // Leave at least half the time to bet.
  return frame?.result && frame.you === you && !isInAgain && performance.now() < resultShownAt + ms;
}

function sceneOf({ hands, bets, side_bets, dealer, rules }) {
  const cards = [...dealer.cards];
  if (dealer.has_hole_card) cards.splice(rules.hole_card_first ? 0 : 1, 0, null);
  return structuredClone({ hands, bets, side_bets, dealer: cards });
}

/** Moves the scene on by an event, and returns whether a card was dealt or turned over. */
function playEvent({ type, hand, new_hand, partner, card }) {
  if (hand) {
    const found = scene.hands.findIndex(({ id }) => id === hand.id);
    scene.hands.splice(found < 0 ? scene.hands.length : found, 1, hand, ...(new_hand ? [new_hand] : []));
    scene.bets = scene.bets.filter(({ spot }) => spot !== hand.spot);
  }
  if (partner) scene.hands = scene.hands.map((each) => (each.id === partner.id ? partner : each));
  if (type === "dealer_card_dealt") scene.dealer.push(card);
  if (type === "hole_card_shown") scene.dealer[scene.dealer.indexOf(null)] = card;
  return card !== undefined;
}

function render() {
  const { table, you } = frame;
  document.title = (table.turn === you ? "Your turn · " : "") + table.rules.name;
  show($("title"), table.rules.name);
  show($("wallet"), h("bdi", {}, you), h("b", { id: "coins" }, frame.coins));
  show($("players"), draw.players(frame));
  draw.felt(frame, scene);
  rail.render(frame);
  renderLog();
  // The rules may have changed while this page was closed, so it does not rely on the event.
  const [rules, rulesSeen] = [JSON.stringify(table.rules), localStorage.getItem("rules")];
  if (rulesSeen === null) localStorage.setItem("rules", rules);
  $("new-rules").hidden = rulesSeen === null || rulesSeen === rules;
}

/** The round in play is told as it happens, until its record takes the place of that. */
function renderLog() {
  if (frame.rounds) {
    show($("rounds"), frame.rounds.map((text) => h("li", {}, text)));
    show($("news"));
  } else {
    $("news").prepend(...frame.lines.map((line) => h("li", {}, line)).reverse());
  }
}

function renderClock() {
  const left = deadline && $("offline").hidden ? Math.max(deadline - performance.now(), 0) / 1000 : 0;
  $("clock").style.scale = `${left && left / latest.seconds} 1`;
  $("seconds").textContent = left ? `${Math.ceil(left)} s` : "";
}

$("name-form").onsubmit = (event) => {
  event.preventDefault();
  $("sit").disabled = true;
  send({ name: $("name").value });
};
$("door").onclose = () => isSeated || askName("");
// A browser is one player, so a tab follows when another signs in.
onstorage = ({ key, newValue }) => key === "token" && newValue && redial();

$("sign-out").onclick = () => {
  if (confirm("Sign out? Your wallet is closed, and its coins are gone.")) send({ ask: "sign_out" });
};
$("rules-seen").onclick = () => {
  localStorage.setItem("rules", JSON.stringify(frame.table.rules));
  $("new-rules").hidden = true;
  rail.pause();
};

for (const sign of ["pointerdown", "pointermove", "keydown"]) {
  addEventListener(sign, () => {
    if (!isSeated || !latest?.idle.includes(latest.you)) return;
    latest = { ...latest, idle: [] };
    send({ ask: "wake" });
  });
}

onresize = draw.fit;
setInterval(renderClock, 100);
connect({ opened, heard, isDown: (isDown) => ($("offline").hidden = !isDown) });
