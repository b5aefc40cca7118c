import type { AlertData, DestinationDrift, HeldDeletes, Sample } from '../base/alert-data.ts';

const sentences = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' ');

function massDelete({ count, of, keys, cause, serverFilter }: HeldDeletes): string {
  const what = {
    definition: `The new definition would delete ${count} of ${of} records, so nothing was published.`,
    records: `${count} of ${of} records would be deleted, so those deletes are held.`,
    destination: `${count} of ${of} rows in the destination belong to no record, so their deletes are held.`,
  };
  return sentences(
    what[cause],
    serverFilter !== undefined && `The API's own filter has changed to ${serverFilter}.`,
    `Among them: ${keys.slice(0, 3).join(', ')}.`,
    `If they really are to go, run it once with { allowMassDelete: ${count} }.`,
  );
}

function destinationDrift({ resent, removed, foreign, baselined, rewritten }: DestinationDrift): string {
  if (rewritten) return `"${rewritten}" had changed since it was written, and was written again.`;
  const line = (what: string, sample?: Sample) =>
    sample && `${what}: ${sample.count}, such as ${sample.keys.join(', ')}.`;
  return sentences(
    'The destination differed from the dataset.',
    line('Records that it lacked or held with other values, sent again', resent),
    line('Rows that were left over, deleted', removed),
    line('Rows that no record accounts for, left alone because they may be yours', foreign),
    line(
      'Baselined records that it lacks or holds with other values, which { resend: true } would send',
      baselined,
    ),
  );
}

/** An alert in English, for the engineer who reads the log. */
export function alertMessage(data: AlertData): string {
  switch (data.kind) {
    case 'failures':
      return `${data.count} runs in a row have failed. The last: ${data.reason}`;
    case 'slow-response':
      return `A response took ${(data.durationMs / 1000).toFixed(1)} s. Check the load on the server and the network.`;
    case 'count-mismatch':
      return `The source says it has ${data.sourceTotal} records, but gave ${data.fetched}. Compare the two with sync.reconcile().`;
    case 'mass-delete':
      return massDelete(data);
    case 'mass-write':
      return (
        `Up to ${data.count} records would be written, so nothing is sent. They are in its dataset. If an older system has sent ` +
        `them, call sync.baseline(). If they really are to be sent, run it once with { allowMassWrite: ${data.count} }.`
      );
    case 'left-alone':
      return `New code would change ${data.count} finished bills. They were left as they are. trace() shows which.`;
    case 'empty-first-run':
      return 'The source has no records. Check the tenant, the permissions and the filter.';
    case 'set-aside':
      return `Records newly set aside: ${data.added}, of ${data.count} in all. rejectedRecords() gives the reasons.`;
    case 'stale':
      return `No run has succeeded since ${new Date(data.sinceMs).toISOString()}. Look at the strategy's last runs.`;
    case 'schema-drift':
      return sentences(
        data.added.length > 0 && `New fields: ${data.added.join(', ')}.`,
        data.retyped.length > 0 && `Fields of a new type: ${data.retyped.join(', ')}.`,
        data.absent.length > 0 &&
          `No record has the declared fields ${data.absent.join(', ')}. Check their names in "schema".`,
      );
    case 'destination-drift':
      return destinationDrift(data);
    case 'empty-runs':
      return `${data.count} runs in a row have read no record. Check the permissions, the filter and the time zone.`;
    case 'store-unreachable':
      return `Nothing can run, because the store fails: ${data.reason}`;
  }
}
