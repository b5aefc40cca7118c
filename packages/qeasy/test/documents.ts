export const entries = (values) =>
  Object.entries(values).map(([field, value]) => ({ field, type: 'string', value }));

export const noOp = {
  api: '写入空操作',
  type: 'WebAPI',
  method: 'POST',
  idCheck: true,
  crontab: '1 1 1 1 1',
};

export const materials = {
  api: '/jdy/v2/bd/material',
  type: 'WebAPI',
  effect: 'QUERY',
  method: 'GET',
  id: 'id',
  number: 'number',
  idCheck: true,
  autoFillResponse: true,
  response: [],
  request: entries({
    modify_start_time: '{{LAST_SYNC_TIME}}000',
    modify_end_time: '{{CURRENT_TIME}}000',
    page: '1',
    page_size: '50',
  }),
};

export const billQuery = (filter, more = {}) =>
  entries({
    FormId: 'PUR_ReceiveBill',
    Limit: '{{PAGINATION_PAGE_SIZE}}',
    StartRow: '{PAGINATION_START_ROW}',
    FilterString: filter,
    ...more,
  });

export const receiptLines = {
  api: 'executeBillQuery',
  type: 'QUERY',
  method: 'POST',
  id: 'FDetailEntity_FEntryID',
  number: 'FBillNo',
  idCheck: false,
  pagination: { pageSize: 500 },
  request: entries({
    FDetailEntity_FEntryID: 'FDetailEntity_FEntryID',
    FBillNo: 'FBillNo',
    material: 'FMaterialId.FNumber',
  }),
  otherRequest: [
    ...billQuery("FModifyDate>='{{LAST_SYNC_TIME|datetime}}'"),
    {
      field: 'FieldKeys',
      type: 'array',
      value: '{{MAIN_REQUEST}}',
      parser: { name: 'ArrayToString', params: ',' },
    },
  ],
  omissionRemedy: {
    crontab: '7 3 * * *',
    takeOverRequest: entries({ FilterString: "FModifyDate>='{{DAYS_AGO_3|datetime}}'" }),
  },
};

export const noticeRequest = (...children) => [
  {
    field: 'data',
    type: 'object',
    children: [...entries({ start_modifytime: '{{LAST_SYNC_TIME|datetime}}' }), ...children],
  },
  { field: 'pageNo', type: 'int', value: '1' },
  { field: 'pageSize', type: 'int', value: '50' },
];

export const notices = {
  api: '/kapi/v2/dtog/im/im_purreceivebill/getList_01',
  type: 'RESTful',
  effect: 'QUERY',
  method: 'POST',
  id: 'id',
  number: 'billno',
  request: noticeRequest(),
};

export const auditedLines = {
  ...notices,
  condition: [[{ field: 'billstatus', logic: 'eq', value: 'C' }]],
  beatFlat: ['billentry'],
};
