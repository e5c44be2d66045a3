/** Opens the link or what was kept, and keeps every change. */

import { backend } from "#backend";
import { effect, signal } from "@preact/signals";
import { startAnalysing } from "./analysis";
import { openRecord, study, tab, viewer } from "./app";
import { remaining, setClocks } from "./clocks";
import { boardFormat, type StoredBoard, type StoredRecord } from "./formats";
import { keepEarlierGame, library } from "./library";
import { readLink } from "./link";
import { attempt, messageOf, notify } from "./notices";
import { isPaused, newGame, playFrom, settings, showTip, startPlaying, tip } from "./play";
import { exercise, openExercise, startPractising } from "./practice";
import { store, stored } from "./storage";
import { endOf, flatten } from "./tree";

const KEY = "caravan.board";

export const isStarted = signal(false);

/** A game from elsewhere is looked at first, so that the engine does not play on in it. */
export async function openForAnalysis(record: StoredRecord) {
  const isBare = record.nodes.length === 0 && record.fen === null;
  await openRecord(record, isBare ? "play" : "analyse", (opened) => playFrom(opened, endOf(opened.root)));
}

async function followLink() {
  const link = location.hash;
  if (link.length < 2) return;
  // A reload must then bring back the later moves, not the link's.
  history.replaceState(null, "", location.pathname);
  const record = await readLink(link);
  await openForAnalysis(record).catch((error: unknown) =>
    notify(`The link's game cannot be opened. ${messageOf(error)}`),
  );
}

async function restore(kept: StoredBoard) {
  const { play } = kept;
  settings.value = play.settings;
  try {
    await openRecord(kept.record, kept.tab, (opened) => {
      viewer.value = kept.viewer;
      isPaused.value = play.isPaused;
      tip.value = { node: opened.opened[play.tip] ?? opened.root, roll: play.roll };
      setClocks(play.remaining);
      if (kept.tab === "play") showTip();
    });
    if (kept.exercise) await openExercise(kept.exercise);
  } catch (error) {
    keepEarlierGame("A game that could not be opened", kept.record);
    notify(`The last game cannot be opened. ${messageOf(error)}`);
  }
}

function keep() {
  const [current, at, practised] = [study.value, tip.value, exercise.value];
  if (!current || !at) return;
  const board: StoredBoard = {
    version: 1,
    record: current.record(),
    tab: tab.value,
    viewer: viewer.value,
    play: {
      settings: settings.value,
      tip: flatten(current.root).places.get(at.node) ?? 0,
      roll: at.roll as StoredBoard["play"]["roll"],
      remaining: { white: remaining("white"), black: remaining("black") },
      isPaused: isPaused.value,
    },
    exercise: practised && {
      record: practised.study.record(),
      ending: practised.ending,
      won: practised.won,
      longest: practised.longest,
    },
  };
  // Each tab has a game of its own, and a new tab takes up the latest.
  store("sessionStorage", KEY, board);
  store("localStorage", KEY, board);
}

export async function start() {
  effect(() => void (document.documentElement.dataset.theme = library.value.theme));
  const ofThisTab = stored("sessionStorage", KEY, boardFormat);
  const kept = ofThisTab ?? stored("localStorage", KEY, boardFormat);
  try {
    if (kept) await restore(kept);
    const opening = ofThisTab || location.hash ? null : await backend.opening();
    if (opening && JSON.stringify(opening) !== JSON.stringify(kept?.record.game)) await newGame(opening);
    await followLink();
  } finally {
    isStarted.value = true;
    startPlaying();
    startAnalysing();
    startPractising();
    effect(keep);
    addEventListener("pagehide", keep);
    addEventListener("hashchange", () => attempt(followLink()));
  }
}
