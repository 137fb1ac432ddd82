// How well a text answers a search.

/** @param {string} text */
export const lower = (text) => text.normalize().toLowerCase();

/** @param {string} text */
export const unaccented = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase();

/** The matches below this are the word that was typed; the others only contain it. */
export const PARTIAL = 4;

/**
 * The items that a query finds by name or form, the closest first and otherwise in their order.
 * @template {{name: string, forms?: string[]}} T
 * @param {T[]} items
 * @param {string} query
 */
export function named(items, query) {
  const [exact, small, bare] = [query.normalize(), lower(query), unaccented(query)];
  /** @param {T} item */
  const distanceOf = ({ name, forms = [] }) => {
    const spellings = [name, ...forms].map(unaccented);
    if (!spellings.some((spelling) => spelling.includes(bare))) return -1;
    return [
      name === exact,
      lower(name) === small,
      forms.some((form) => lower(form) === small),
      spellings.includes(bare),
      spellings[0].startsWith(bare),
      spellings[0].includes(bare),
      true,
    ].indexOf(true);
  };
  const found = items.map((item) => ({ item, distance: distanceOf(item) }));
  return found.filter(({ distance }) => distance >= 0).sort((a, b) => a.distance - b.distance);
}

/**
 * The items whose text has the query. Accents count, unless nothing is found with them.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} textOf
 * @param {string} query
 */
export function containing(items, textOf, query) {
  if (!query) return items;
  /** @param {(text: string) => string} fold */
  const search = (fold) => items.filter((item) => fold(textOf(item)).includes(fold(query)));
  const strict = search(lower);
  return strict.length ? strict : search(unaccented);
}
