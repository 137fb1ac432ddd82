// Numbers and names as a reader sees them.

export const whole = d3.format(",");
export const twoPlaces = d3.format(".2f");
export const percent = d3.format(".0%");
export const rate = d3.format(",.3~r");

/** @param {number} value */
export const probability = (value) => (value < 0.001 ? "< 0.001" : value.toFixed(3));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/**
 * For places that take no markup: keeps right-to-left text from reordering its neighbours.
 * @param {string} text
 */
export const isolated = (text) => (isRightToLeft(text) ? `\u2068${text}\u2069` : text);

/** @param {string} text */
export const isRightToLeft = (text) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(text);

/** @param {string} text */
export const quoted = (text) => `“${isolated(text)}”`;

/** @param {string[]} words */
export const commas = (words) => words.map(isolated).join(", ");

/** @param {Row} row */
export const sidesName = ({ named }) =>
  named.old == null ? "" : `${isolated(`${named.old}`)} → ${isolated(`${named.new}`)}`;

/** @param {Dating} date */
export const yearsOf = ({ low, high }) => (low < high ? `${low} to ${high}` : `${low}`);

/**
 * Where a gap in the texts hides the year, only its bounds are told.
 * @param {Dating} date
 */
export const whenOf = (date) => (date.shape ? `${date.year}` : yearsOf(date));

/** @param {Dating} date */
export const howOf = (date) => (date.shape ? `${date.shape}, ${yearsOf(date)}` : "in a gap in the texts");
