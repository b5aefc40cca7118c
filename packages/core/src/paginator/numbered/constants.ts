/** The rows that pages share while nothing is out of place, and from then on. */
export const QUICK_OVERLAP = 2;
export const OVERLAP = 40;
/** The longest tie that the overlap is sure to cover. The rest of it is room for rows to shift. */
export const LONGEST_TIE = 30;
/** How often something in doubt is read. */
export const READINGS = 10;
/** How many answers in a row must say the same before they are believed. */
export const TRIES = 4;
/** How many pages a read goes back when something is first out of place, and may run past a stated total. */
export const FAR_PAGES = 10;
/** How many pages are read ahead in a list with no total, where some will lie past the end. */
export const BLIND_PAGES = 8;
