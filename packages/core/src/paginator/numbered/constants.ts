/** How many rows neighbouring pages share: few at first, and more once a row is seen to have moved. */
export const QUICK_OVERLAP = 2;
export const OVERLAP = 40;
/** The longest tie (rows with equal sort keys, in any order) that the overlap covers. The rest allows for shifts. */
export const LONGEST_TIE = 30;
/** How often a doubtful page or list is read again, at most. */
export const READINGS = 10;
/** How many answers in a row must say the same before they are believed. */
export const TRIES = 4;
/** How many pages a read goes back when rows first move, and how many it may run past a stated total. */
export const FAR_PAGES = 10;
/** How many pages are read ahead in a list with no total, where some will lie past the end. */
export const BLIND_PAGES = 8;
