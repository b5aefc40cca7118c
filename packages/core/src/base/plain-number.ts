// The exponent has room for every double, and no more.
const SCIENTIFIC = /^(-?)(\d+)(?:\.(\d+))?e([-+]?\d{1,3})$/i;

/** A number in plain digits, none of them lost: `String` would write 0.0000001 as 1e-7. Other text is kept. */
export function plainNumber(value: number | string): string {
  const text = String(value);
  const [, sign, whole, fraction = '', exponent] = SCIENTIFIC.exec(text) ?? [];
  if (whole === undefined) return text;
  const point = whole.length + Number(exponent);
  const at = Math.max(1, point);
  const digits = ('0'.repeat(at - point) + whole + fraction).padEnd(at, '0');
  const rest = digits.slice(at);
  return `${sign}${digits.slice(0, at).replace(/^0+(?=\d)/, '')}${rest && `.${rest}`}`;
}
