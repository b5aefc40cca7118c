import { readFileSync } from 'node:fs';
import { execSync } from 'node:child_process';
import { createDatabase, openStore } from '../servers/databases.ts';
const pm = execSync(`pgrep -P ${process.env.SERVERS_PID} -x postgres`).toString().trim();
const cpu = async () => { await new Promise(r=>setTimeout(r,500)); const f = readFileSync(`/proc/${pm}/stat`,'utf8').split(' '); return (Number(f[15])+Number(f[16]))*10 };
const rec = (n) => ({ id: String(2190457730118456320n+BigInt(n)*7919n%1000003n), number:'SP'+(n*7919%1000003), name:'六角螺栓 '+n, ...Object.fromEntries(Array.from({length:34},(_, i)=>['some_field_'+i, i%2?'':'v'+n%97])) });
const N=40000; const writes = Array.from({length:N},(_, n)=>{const r=rec(n); return {op:'put',shelf:'records',key:r.id,data:JSON.stringify(r),terms:['number='+r.number]}});
console.log(writes[0].data.length)
for (const server of [process.env.SYNC_TEST_POSTGRES_URL]) {
  const { url, drop } = await createDatabase(server);
  const step = async (name, f) => { const b = await cpu(); const {store,end}=openStore(url); const l=await store.dataset('d','x').acquire(0,1e5); const c=process.cpuUsage(); await f(l); const u=process.cpuUsage(c); await l.release(); await end(); console.log(name,'client µs',((u.user+u.system)/N).toFixed(1),'server µs',((await cpu()-b)*1000/N).toFixed(1)); };
  await step('nothing', async()=>{});
  await step('load', async (l)=>{ for(let i=0;i<N;i+=l.commitSize??1000) await l.commit({writes:writes.slice(i,i+(l.commitSize??1000)),state:'{}',now:0,onlyNewKeys:true}) });
  const F=[{name:'number',type:'string'}];
  await step('expose none', (l)=>l.expose(F,[]));
  await step('expose number', (l)=>l.expose(F,['number']));
  await drop();
}
