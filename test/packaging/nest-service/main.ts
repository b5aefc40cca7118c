// Starts, asks itself over HTTP for the material named on the command line, prints the reply and stops.
import { writeFileSync } from 'node:fs';
import { getRequestListener } from '@hono/node-server';
import {
  Controller,
  Get,
  Injectable,
  Module,
  type OnModuleDestroy,
  type OnModuleInit,
  Param,
} from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { createSync, defineStrategy } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { createDashboard } from '@sync/monitor';
import { sqliteStore } from '@sync/sink-sqlite';

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set.`);
  return value;
}

const yxc = createKingdeeYxc({
  baseUrl: setting('YXC_BASE_URL'),
  clientId: setting('YXC_CLIENT_ID'),
  clientSecret: setting('YXC_CLIENT_SECRET'),
  outerInstanceId: setting('YXC_OUTER_INSTANCE_ID'),
});

// Exported, so that the compiler must be able to name its type in a declaration file.
export const materials = defineStrategy({ name: 'materials', source: yxc.materials() });

@Injectable()
export class Erp implements OnModuleInit, OnModuleDestroy {
  readonly sync = createSync({ store: sqliteStore('sync.db'), strategies: [materials] });

  async onModuleInit() {
    await this.sync.runAll();
  }

  onModuleDestroy() {
    return this.sync.close();
  }
}

@Controller('materials')
class MaterialsController {
  constructor(private readonly erp: Erp) {}

  @Get(':number')
  async find(@Param('number') number: string) {
    const material = await this.erp.sync.dataset(materials).getBy('number', number);
    // @ts-expect-error: the types arrived, so a misspelt field does not compile.
    material?.nubmer;
    return { name: material?.name };
  }
}

@Module({ providers: [Erp], controllers: [MaterialsController] })
class AppModule {}

async function main() {
  const app = await NestFactory.create(AppModule, { logger: ['error'] });
  const dashboard = createDashboard(app.get(Erp).sync, { authorize: () => true });
  app.use('/admin/sync', getRequestListener(dashboard, { overrideGlobalObjects: false }));
  await app.listen(0, '127.0.0.1');
  const reply = await fetch(`${await app.getUrl()}/materials/${process.argv[2]}`);
  console.log(await reply.text());
  writeFileSync('dashboard.html', await (await fetch(`${await app.getUrl()}/admin/sync`)).text());
  await app.close();
}

main();
