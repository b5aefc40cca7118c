// Job 1: a baseline of currencies for other strategies to look up, read whole each night.
import { defineStrategy } from '@sync/core';
import type { Erp } from '../erp.ts';
import { runIfMain } from '../run-if-main.ts';

export function currencyJob({ yxc }: Pick<Erp, 'yxc'>) {
  const currencies = defineStrategy({
    name: 'currencies',
    source: yxc.currencies(),
    map: (currency) => ({
      currency_id: currency.id,
      currency_code: currency.number.toUpperCase(),
      currency_name: currency.name,
      is_active: currency.is_active,
    }),
    key: (currency) => currency.currency_id,
    indexes: ['currency_code'],
    schedule: { full: '59 2 * * *' },
  });
  return { currencies };
}

await runIfMain(import.meta, currencyJob, async (sync, { currencies }) => {
  console.log(await sync.dataset(currencies).getBy('currency_code', 'CNY'));
});
