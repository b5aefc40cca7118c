import type { KingdeeCloud, KingdeeKapi } from '@sync/kingdee-cloud';
import type { KingdeeYxc } from '@sync/kingdee-yxc';
import { fromQeasy } from '../src/index.ts';

declare const client: KingdeeYxc | KingdeeCloud | KingdeeKapi;

fromQeasy({ name: 'imported', source: {}, client });

// @ts-expect-error: not one of the clients
fromQeasy({ name: 'imported', source: {}, client: {} });
