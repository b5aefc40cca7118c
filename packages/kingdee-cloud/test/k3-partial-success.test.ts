import { fakeKingdeeCloud } from '@sync/testing';
import { expect, test } from 'vitest';
import { createKingdeeCloud } from '../src/index.ts';

test('the bills that a BatchSave did save can be read from its error', async () => {
  const fake = fakeKingdeeCloud();
  const k3 = createKingdeeCloud(fake.options);
  await k3.describe('BD_UNIT');
  const SuccessEntitys = [{ Id: 100001, Number: 'XSCKD1', DIndex: 0 }];
  const Errors = [{ FieldName: 'FCustomerID', Message: `客户 ${fake.credentials.appSecret}`, DIndex: 1 }];
  const body = { Result: { ResponseStatus: { IsSuccess: false, MsgCode: 11, Errors, SuccessEntitys } } };
  fake.failNext({ status: 200, body });

  const data = { Model: [{ FBillNo: 'XSCKD1' }, { FBillNo: 'XSCKD2' }] };
  await expect(k3.request({ operation: 'BatchSave', form: 'SAL_OUTSTOCK', data })).rejects.toMatchObject({
    code: 'REQUEST_REFUSED',
    notCarriedOut: false,
    reply: { Result: { ResponseStatus: { SuccessEntitys, Errors: [{ Message: '客户 ***', DIndex: 1 }] } } },
  });
});
