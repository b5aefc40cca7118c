import { compile } from './harness/build.ts';
import { cpSync, rmSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
const b = await compile(['contenders/ours.ts','contenders/loop.ts','contenders/zm.ts','contenders/floor.ts','servers/yxc.ts']);
rmSync('/tmp/rig/b',{recursive:true,force:true}); cpSync(dirname(b.pathOf('x')),'/tmp/rig/b',{recursive:true,verbatimSymlinks:true}); b.remove();
