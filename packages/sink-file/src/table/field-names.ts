import type { FileRecord } from '../format.ts';
import { plain } from './cells.ts';

// `SKU` or `Unit Name`, as people type a heading. One with Chinese in it, such as `ERP编码`, is left alone.
const TYPED = /^(?=.*[A-Z])[ -~]*$/;
// `unitName` or `FNumber`, as only programs write.
const INNER_CAPITAL = /[a-z][A-Z]|[A-Z]{2}[a-z]/;

/**
 * The field for each heading: the host's spelling where that is known. Other headings go from `Unit Name` to
 * `unit_name`, unless capitals are meant: the host writes names with them, or a program wrote the header.
 */
export function fieldNames(headings: readonly string[], known: readonly string[]): string[] {
  const spellings = new Map(known.map((name) => [plain(name), name]));
  const fold =
    known.every((name) => name === name.toLowerCase()) &&
    !headings.some((heading) => INNER_CAPITAL.test(heading));
  const plains = headings.map(plain);
  const shared = repeated(plains);
  return headings.map((heading) => {
    // Headings that differ only in case must stay apart.
    if (shared.has(plain(heading))) return heading;
    return (
      spellings.get(plain(heading)) ??
      (fold && TYPED.test(heading) ? heading.toLowerCase().replace(/ +/g, '_') : heading)
    );
  });
}

/** The names that come more than once, blanks aside. */
export function repeated(names: readonly string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(names.filter((name) => name && (seen.has(name) || !seen.add(name))));
}

/** Makes a record answer to its headings in any letter case, so that `row.SKU` finds `sku`. */
export function anyCase(fields: readonly string[]): ProxyHandler<FileRecord> {
  const byPlain = new Map(fields.map((field) => [plain(field), field]));
  return {
    get(record, name) {
      if (typeof name === 'symbol' || name in record) return Reflect.get(record, name);
      const field = byPlain.get(plain(name));
      return field && record[field];
    },
  };
}
