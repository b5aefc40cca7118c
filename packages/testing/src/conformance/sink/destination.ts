import type { Sink } from '@sync/core';

/** The record that the sink suite delivers. Its key is `sku_id`. */
export type SinkItem = { sku_id: string; i_id: string; name: string; unit: string };

/** An empty destination, made anew for each test of the sink suite. */
export interface SinkDestination {
  /** Makes a sink that writes to it. It is called again for each restart of the host. */
  sink(): Sink<SinkItem> | Promise<Sink<SinkItem>>;
  /** The items that it holds now, in any order, without deleted or disabled ones. Other fields are ignored. */
  read(): readonly SinkItem[] | Promise<readonly SinkItem[]>;
  /** Called when the test ends. */
  close?(): unknown;
}
