// The reader's edits to words' senses. Each edit makes a new draft of the one before.

import { report } from "./data.js";
import { lower } from "./search.js";

/** @type {Map<Word, Draft | null>} */
const drafts = new Map();

/** @param {Word} word */
const storageKey = (word) => `sensedrift:${report.layout.id}:${word.name}`;

/** False once the browser has refused to store a draft. */
export let draftsAreStored = true;

/**
 * Null for a word that is not edited.
 * @param {Word} word
 * @returns {Draft | null}
 */
export function draftOf(word) {
  if (drafts.has(word) || !draftsAreStored) return drafts.get(word) ?? null;
  try {
    return JSON.parse(localStorage.getItem(storageKey(word)) ?? "null");
  } catch {
    draftsAreStored = false;
    return null;
  }
}

/**
 * @param {Word} word
 * @param {Draft | null} draft
 */
export function keepDraft(word, draft) {
  try {
    if (draft) localStorage.setItem(storageKey(word), JSON.stringify(draft));
    else localStorage.removeItem(storageKey(word));
    drafts.delete(word);
  } catch {
    draftsAreStored = false;
  }
  if (!draftsAreStored) drafts.set(word, draft);
}

/**
 * @param {Detail} detail
 * @returns {Draft}
 */
export const unedited = ({ senses, uses }) => ({
  senses: senses.map(({ index, name, gloss, words }) => ({
    id: index,
    origin: index,
    name,
    gloss: gloss ?? "",
    words,
  })),
  assigned: uses.map(({ sense }) => sense),
});

/** @type {(draft: Draft, detail: Detail, sense: DraftSense) => Use[]} */
export const membersOf = ({ assigned }, { uses }, { id }) => uses.filter(({ at }) => assigned[at] === id);

/** @type {(draft: Draft, name: string) => DraftSense | undefined} */
export const senseNamed = ({ senses }, name) => senses.find((sense) => lower(sense.name) === lower(name));

/** @type {(draft: Draft, sense: DraftSense, changes: Partial<DraftSense>) => Draft} */
export const amended = (draft, { id }, changes) => ({
  ...draft,
  senses: draft.senses.map((sense) => (sense.id === id ? { ...sense, ...changes } : sense)),
});

/**
 * @param {Draft} draft
 * @param {Use[]} uses
 * @param {DraftSense} sense
 * @returns {Draft}
 */
export function moved(draft, uses, { id }) {
  const assigned = [...draft.assigned];
  for (const { at } of uses) assigned[at] = id;
  return { ...draft, assigned };
}

/**
 * @param {Draft} draft
 * @param {DraftSense} from
 * @param {DraftSense} into
 * @returns {Draft}
 */
export const merged = ({ senses, assigned }, from, into) => ({
  senses: senses
    .filter(({ id }) => id !== from.id)
    .map((sense) => (sense.id === into.id ? { ...sense, gloss: into.gloss || from.gloss } : sense)),
  assigned: assigned.map((id) => (id === from.id ? into.id : id)),
});

/** @type {(draft: Draft, stem: string) => string} */
function freeName(draft, stem) {
  let number = 1;
  while (senseNamed(draft, number > 1 ? `${stem}${number}` : stem)) number += 1;
  return number > 1 ? `${stem}${number}` : stem;
}

/**
 * Gives some uses a sense of their own, which stands after another or else last.
 * @param {Draft} draft
 * @param {Use[]} uses
 * @param {{name: string, words: string[], after?: DraftSense}} sense
 */
export function setApart(draft, uses, { name, words, after }) {
  const id = (d3.max(draft.senses, ({ id }) => id) ?? 0) + 1;
  const sense = { id, origin: uses[0].sense ?? 0, name: freeName(draft, name), gloss: "", words };
  const senses = [...draft.senses];
  senses.splice(after ? senses.findIndex(({ id }) => id === after.id) + 1 : senses.length, 0, sense);
  return moved({ ...draft, senses }, uses, sense);
}

/**
 * The lowest node above both, in a tree whose node n parts into 2n and 2n + 1.
 * @type {(a: number, b: number) => number}
 */
const commonNode = (a, b) => (a === b ? a : commonNode(Math.min(a, b), Math.floor(Math.max(a, b) / 2)));

/**
 * The two branches that a sense parts into, the larger first; null at a leaf of its tree.
 * @param {Draft} draft
 * @param {Detail} detail
 * @param {DraftSense} sense
 */
export function branchesOf(draft, detail, sense) {
  const own = membersOf(draft, detail, sense).filter((use) => use.sense === sense.origin);
  if (!own.length) return null;
  const node = own.map(({ branch }) => branch).reduce(commonNode);
  const branches = [2 * node, 2 * node + 1].map((child) => ({
    uses: own.filter(({ branch }) => commonNode(branch, child) === child),
    words: detail.senses[sense.origin].wordsByBranch[child] ?? [],
  }));
  return branches.every(({ uses }) => uses.length) ? d3.sort(branches, ({ uses }) => -uses.length) : null;
}

/**
 * Uses that were moved or merged into the sense stay with its larger branch.
 * @param {Draft} draft
 * @param {DraftSense} sense
 * @param {NonNullable<ReturnType<typeof branchesOf>>} branches
 */
export function split(draft, sense, [larger, smaller]) {
  const kept = amended(draft, sense, { name: freeName(draft, `${sense.name}a`), words: larger.words });
  return setApart(kept, smaller.uses, { name: `${sense.name}b`, words: smaller.words, after: sense });
}
