import { SyncError } from '../base/errors.ts';
import type { Field } from '../base/field.ts';
import type { Published } from '../dataset/state.ts';
import type { Writer } from '../dataset/writer.ts';
import { covering } from '../fields/kinds.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import type { Definition } from '../strategy/define-strategy.ts';
import { isRedefined } from './mode.ts';

const digestOf = (fields: readonly Field[], indexes: readonly string[]) => fingerprint([fields, indexes]);

/** Has the store's view show these fields, if it does not yet. Gives the state's `exposed`. */
async function expose(writer: Writer, fields: readonly Field[], indexes: readonly string[]): Promise<string> {
  const exposed = digestOf(fields, indexes);
  if (writer.state.exposed === exposed) return exposed;
  // The view may change and the run then die. The old digest would keep a later run from changing it back.
  if (writer.state.exposed) await writer.save({ exposed: undefined });
  await writer.settled();
  await writer.lease.expose(fields, indexes);
  return exposed;
}

/** `fields`, each with a type that also holds the values of its namesake in `others`. */
function widened(fields: readonly Field[], others: readonly Field[]): Field[] {
  const types = new Map(others.map(({ name, type }) => [name, type]));
  return fields.map((field) => {
    const type = covering(field.type, types.get(field.name) ?? 'unknown');
    return type === field.type ? field : { ...field, type };
  });
}

/**
 * Before a publish: gives the view columns that hold the published values and the draft's, so that it hides none at
 * any moment. Gives the state's `exposed`.
 */
export async function prepareView(
  writer: Writer,
  strategy: Definition,
  fields: readonly Field[],
): Promise<string | undefined> {
  const { published, exposed } = writer.state;
  const show = (columns: readonly Field[], indexes: readonly string[]) =>
    expose(writer, columns, indexes).catch((error) => {
      if (error instanceof SyncError && error.code === 'VIEW_BLOCKED') throw error;
      // `updateView` tries again, and reports it.
      return undefined;
    });
  if (!published || !isRedefined(strategy, published))
    return show(widened(fields, published?.fields ?? []), strategy.indexes);

  // The old records may lack a new definition's fields, so the view keeps its own until they are replaced.
  const kept = published.fields;
  const columns = widened(kept, fields);
  // A view that is behind may still have a column, of another type, for a field that now comes back.
  if (exposed !== digestOf(kept, published.indexes))
    columns.push(...fields.filter(({ name }) => !kept.some((field) => field.name === name)));
  return columns.every((column, at) => column === kept[at]) ? exposed : show(columns, published.indexes);
}

/** After a publish: gives the view exactly the published fields. */
export async function updateView(writer: Writer): Promise<void> {
  const { fields, indexes } = writer.state.published as Published;
  const exposed = await expose(writer, fields, indexes);
  if (exposed !== writer.state.exposed) await writer.save({ exposed });
}
