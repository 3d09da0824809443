// The panel "Provably fair": giving seeds, and showing what fair.js finds.

import { $, h, show } from "./dom.js";
import { check, hasBegun, witness } from "./fair.js";
import { send } from "./line.js";

const MS_TO_FETCH = 5000;

const notes = JSON.parse(sessionStorage.getItem("shoes") ?? "[]");
let latest, offeredTo, shoeToCheck, typed;

/** Takes each frame as soon as it arrives. */
export function watch(frame, isNewConnection) {
  const { table, you } = (latest = frame);
  witness(notes, table, isNewConnection);
  // A seed protects you only if it is made after the shoe is sealed, so each shoe gets a new one.
  const needsSeed = frame.may_seed && !Object.hasOwn(table.client_seeds, you);
  if (needsSeed && (isNewConnection || offeredTo !== table.commitment)) give(randomSeed(), false);
  const given = seedKeys().filter((key) => key.includes(table.commitment));
  if (given.length) notes.at(-1).mine = given.map((key) => JSON.parse(localStorage.getItem(key)));
  sessionStorage.setItem("shoes", JSON.stringify(notes));
  render();
}

/** Only a seed that the player typed is worth a complaint. */
export function refuse(message) {
  if (typed) show($("seed-refusal"), message);
  typed = null;
}

// Every tab must know the seeds that this browser gave. With a key each, no tab overwrites one.
const seedKeys = () => Object.keys(localStorage).filter((key) => key.startsWith("seed "));

function give(text, replace) {
  const { you, table: { commitment, client_seeds, client_seed_list } } = latest;
  const seeds = [...client_seed_list];
  const place = Object.hasOwn(client_seeds, you) ? seeds.indexOf(client_seeds[you]) : seeds.length;
  seeds[place] = text;
  for (const key of seedKeys()) if (!key.includes(commitment)) localStorage.removeItem(key);
  localStorage.setItem(`seed ${commitment} ${text}`, JSON.stringify({ text, seeds }));
  offeredTo = commitment;
  send({ seed: text, commitment, replace });
}

function randomSeed() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
}

function render() {
  const { you, table: { commitment, client_seeds } } = latest;
  const seed = Object.hasOwn(client_seeds, you) && client_seeds[you];
  if (seed === typed) [typed, $("seed").value] = [null, ""];
  if (commitment !== $("commitment").textContent) show($("seed-refusal"));
  show($("commitment"), commitment);
  show($("your-seed"), seed ? ["Your seed in it is ", h("code", {}, seed)] : "You have no seed in it.");
  const note = notes.slice(0, -1).findLast(hasBegun);
  if (note !== shoeToCheck) show($("verdict"));
  shoeToCheck = note;
  $("check").disabled = !note;
  show($("last-shoe"), note
    ? ["The last shoe that you saw was ", h("code", {}, note.commitment)]
    : "A shoe can be checked once it has been shuffled away.");
}

async function checkShoe(note) {
  if (!crypto.subtle) return [{ ok: null, text: "Browsers allow this only on HTTPS or localhost." }];
  let body;
  try {
    const signal = AbortSignal.timeout(MS_TO_FETCH);
    const response = await fetch(`shoes/${note.commitment}`, { signal });
    if (response.status === 404) return [{ ok: false, text: "The server has not revealed this shoe." }];
    if (!response.ok) throw new Error(response.statusText);
    body = await response.text();
  } catch {
    return [{ ok: null, text: "The server cannot be reached. Try again." }];
  }
  try {
    return await check(note, JSON.parse(body));
  } catch {
    return [{ ok: false, text: "What the server revealed is not a shoe." }];
  }
}

$("check").onclick = async () => {
  const note = shoeToCheck;
  const findings = await checkShoe(note);
  if (note !== shoeToCheck) return;
  show($("verdict"), findings.map(({ ok, text }) => h("li", { "data-ok": String(ok) }, text)));
};

$("seed-form").onsubmit = (event) => {
  event.preventDefault();
  typed = $("seed").value.trim();
  show($("seed-refusal"));
  if ($("offline").hidden) give(typed, true);
  else refuse("The server cannot be reached. Try again.");
};
