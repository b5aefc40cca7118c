/** A code as a database that ignores case and padding would compare it. Whether Jushuitan does is not known. */
export const folded = (code: string): string => code.trim().toLowerCase();

/** Queries join codes with commas, so one that holds a comma cannot be asked for. */
export const hasComma = (code: string): boolean => code.includes(',');

/** Finds the row that answers each of the codes that were asked for. Jushuitan may spell it in another case. */
export function answersTo<Row extends { sku_id: string }>(codes: readonly string[], rows: readonly Row[]) {
  const asked = new Set(codes);
  const exact = new Map(rows.map((row) => [row.sku_id, row]));
  const respelt = new Map(
    rows.filter(({ sku_id }) => !asked.has(sku_id)).map((row) => [folded(row.sku_id), row]),
  );
  return (code: string): Row | undefined => exact.get(code) ?? respelt.get(folded(code));
}

/** Asks for rows by code, so many at a time. */
export async function askByCode<Row>(
  codes: readonly string[],
  perQuery: number,
  query: (sku_ids: string) => Promise<{ datas: Row[] }>,
): Promise<Row[]> {
  const left = codes.filter((code) => !hasComma(code));
  const queries = [];
  while (left.length) queries.push(query(left.splice(0, perQuery).join(',')));
  return (await Promise.all(queries)).flatMap(({ datas }) => datas);
}
