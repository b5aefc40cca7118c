import { expect, test } from 'vitest';
import { fakeKingdeeCloud } from '../src/index.ts';

async function signedIn() {
  const fake = fakeKingdeeCloud({ records: { BD_UNIT: 0, SAL_SaleOrder: 2 } });
  for (const FName of ['50%', '50 kg', "it's", null]) fake.form('BD_UNIT').add({ FName });
  let session = '';
  async function post(operation: string, body: object) {
    const url = `${fake.options.baseUrl}/Kingdee.BOS.WebApi.ServicesStub.${operation}.common.kdsvc`;
    const headers = { cookie: `kdservice-sessionid=${session}` };
    return JSON.parse(
      await (await fake.fetch(url, { method: 'POST', headers, body: JSON.stringify(body) })).text(),
    );
  }
  const { accountId, username, password } = fake.credentials;
  const login = (secret: string) =>
    post('AuthService.ValidateUser', { acctID: accountId, username, password: secret });
  session = (await login(password)).KDSVCSessionId;
  const query = (data: object) =>
    post('DynamicFormService.ExecuteBillQuery', {
      parameters: [
        JSON.stringify({ FormId: 'bd_unit', FieldKeys: 'funitid', OrderString: 'FUNITID', ...data }),
      ],
    });
  return { fake, login, post, query };
}

test.each([
  ["FName like '50%'", [1, 2]],
  ["FName like '50[%]'", [1]],
  ["FName = 'IT''S'", [3]],
  ["FName <> '50%'", [2, 3]],
  ["not FName in ('50%', '50 kg')", [3]],
  ['FName is null', [4]],
  ['FUNITID = 100001 or FUNITID > 100001 and FName is null', [1, 4]],
  ["FModifyDate < '2020-01-01'", []],
])('evaluates %s as a database would', async (FilterString, expected) => {
  const { query } = await signedIn();
  expect(await query({ FilterString })).toEqual(expected.map((n) => [100_000 + n]));
});

test.each([
  [{ FilterString: "FName = 'open" }, 4],
  [{ FilterString: 'FName = 50' }, 4],
  [{ FilterString: 'FNope = 1' }, 9],
  [{ FieldKeys: '' }, 8],
])('answers %o with an error as a row', async (data, MsgCode) => {
  const { query } = await signedIn();
  expect(await query(data)).toMatchObject([[{ Result: { ResponseStatus: { IsSuccess: false, MsgCode } } }]]);
});

test('applies TopRowCount before StartRow, and counts lines as rows', async () => {
  const { query } = await signedIn();
  expect(await query({ TopRowCount: 2, StartRow: 2, Limit: 2 })).toEqual([]);
  const lines = { FormId: 'SAL_SaleOrder', FieldKeys: 'FID,FQty', OrderString: 'FID', Limit: 4 };
  expect((await query(lines)).map(([id]: number[]) => id)).toEqual([100001, 100001, 100001, 100002]);
});

test('forgets a session on logout, and locks the user after five wrong passwords', async () => {
  const { fake, login, post, query } = await signedIn();
  expect(await post('AuthService.Logout', {})).toBe(true);
  expect(await query({})).toMatchObject([[{ Result: { ResponseStatus: { MsgCode: 1 } } }]]);
  for (let n = 0; n < 5; n++) await login('wrong');
  expect(await login(fake.credentials.password)).toMatchObject({ LoginResultType: 0 });
});
