import type { Source } from '@sync/core';
import { variableIn } from '../document/expression.ts';
import {
  byField,
  dropPaging,
  isBlank,
  located,
  type Parameter,
  take,
  textOf,
} from '../document/parameters.ts';
import { untranslatable } from '../document/refuse.ts';
import type { Api, Job } from './api.ts';
import { parseFilter } from './k3-filter.ts';

/** The part of `createKingdeeCloud`'s client that imports use. */
export interface K3Client {
  billQuery(options: {
    form: string;
    key: string;
    fields: Record<string, 'unknown'>;
    changedAt: string[];
    lookbackMs?: number;
    where?: { raw: string };
  }): Source<unknown>;
}

const FIELD_KEY = /^[a-z]\w*(\.[a-z]\w*)*$/i;
const FLAT_REFERENCE = /_(?=F(Number|Name|DataValue)$)/;
/** The forms whose rows are not keyed by FID. */
const FORM_KEYS = new Map([
  ['bd_material', 'FMATERIALID'],
  ['bd_customer', 'FCUSTID'],
  ['bd_supplier', 'FSupplierId'],
  ['bd_stock', 'FStockId'],
  ['bd_unit', 'FUNITID'],
  ['bd_currency', 'FCURRENCYID'],
  ['bos_assistantdata_detail', 'FEntryID'],
]);

const flat = (fieldKey: string) => fieldKey.replaceAll('.', '_');

/** The field key behind each staged name. The usual layout lists them in `request`, the older in `response`. */
function columnsOf(
  rest: Parameter[],
  fieldKeys: Parameter | undefined,
  { metadata }: Job,
): Map<string, string> {
  const stray = rest.find((entry) => !entry.path.startsWith('source.request') && !isBlank(entry));
  if (stray) throw untranslatable(stray.path, 'a bill query has no such parameter');
  let entries = rest.filter(({ path }) => path.startsWith('source.request'));
  if (fieldKeys && variableIn(fieldKeys.value)?.role !== 'columns') {
    const written = textOf({ ...fieldKeys, type: 'string', parser: null }).split(',');
    entries = written.map((field) => ({ field: field.trim(), value: field.trim(), path: fieldKeys.path }));
  } else if (entries.length === 0) entries = located(metadata.response, 'source.response');
  if (entries.length === 0) throw untranslatable('source.request', 'it lists no columns');

  return new Map(
    entries.map((entry) => {
      const fieldKey = isBlank(entry)
        ? entry.field.replace(FLAT_REFERENCE, '.')
        : textOf({ ...entry, type: null });
      if (FIELD_KEY.test(fieldKey)) return [flat(entry.field), fieldKey];
      throw untranslatable(entry.path, 'expected a field key, as in FQty or FMaterialId.FNumber');
    }),
  );
}

/** The field to page by, which no two rows may share. `id` is often a code that they do share. */
function rowKeyOf(form: string, fieldKeys: string[], id: string[]): string {
  const own = FORM_KEYS.get(form.toLowerCase()) ?? (/^\w*id$/i.test(String(id)) ? String(id) : 'FID');
  const entryId = fieldKeys.find((fieldKey) => /_FEntryID$/i.test(fieldKey));
  return entryId ?? fieldKeys.find((fieldKey) => fieldKey.toLowerCase() === own.toLowerCase()) ?? own;
}

export const k3: Api<K3Client> = {
  pattern: /^executeBillQuery$/i,
  factory: 'createKingdeeCloud',
  method: 'billQuery',
  translate(job) {
    if (job.metadata.beatFlat.length) throw untranslatable('source.beatFlat', 'these rows are flat already');
    const parameters = byField(job.parameters);
    dropPaging(parameters, 'StartRow', 'Limit', 0);
    const [formId, top, filterString, fieldKeys] = [
      'FormId',
      'TopRowCount',
      'FilterString',
      'FieldKeys',
      'OrderString',
    ].map((name) => take(parameters, name));
    if (top && textOf(top) !== '0')
      throw untranslatable(`${top.path}.value`, 'every row is read. Remove the cap');
    const form = job.formId ?? (formId && textOf(formId));
    if (!form || !/^\w+$/.test(form)) {
      throw untranslatable(
        formId?.path ?? 'source.otherRequest',
        'no FormId is given. Pass it as the option "formId"',
      );
    }

    const columns = columnsOf([...parameters.values()], fieldKeys, job);
    const unlisted = job.key.find((name) => !columns.has(name));
    if (unlisted) throw untranslatable('source.id', `"${unlisted}" is not one of the columns`);
    const selected = [...new Set(columns.values())];
    const key = rowKeyOf(
      form,
      selected,
      job.key.map((name) => columns.get(name) as string),
    );
    const fields = Object.fromEntries(
      selected.filter((name) => name !== key).map((name) => [name, 'unknown' as const]),
    );
    const filter = filterString && parseFilter(String(filterString.value), `${filterString.path}.value`);
    const { changedAt = [], fixed = [], lookbackMs } = filter ?? {};
    const where = fixed.length ? { raw: fixed.join(' and ') } : undefined;

    return {
      selection: [form, [...columns], where],
      window: changedAt.length ? { lookbackMs } : undefined,
      notes: filter
        ? []
        : ['There is no FilterString, so every row is read. The platform may have had a default one.'],
      open: (client) => client.billQuery({ form, key, fields, changedAt, lookbackMs, where }),
      uncheckedPath: filterString && `${filterString.path}.value`,
      rename: (row) =>
        Object.fromEntries(Array.from(columns, ([name, fieldKey]) => [name, row[flat(fieldKey)]])),
    };
  },
};
