import {
  basics,
  type Entity,
  type Entry,
  enableOf,
  inTurn,
  numbered,
  pick,
  reference,
  timesOf,
} from './entity.ts';

const CITIES = '杭州 苏州 宁波 东莞 成都 武汉 青岛'.split(' ');
const FIRMS = '宏达 永盛 新源 华泰 金桥 瑞丰 东升 恒通 万和'.split(' ');
const TRADES = '五金 机电 商贸 建材 机械'.split(' ');
const SURNAMES = [...'王李张刘陈杨黄赵'];
const GIVEN_NAMES = [...'伟芳敏静磊洋勇艳杰娟涛'];
const CURRENCIES = '人民币 美元 欧元 港币 日元 英镑'.split(' ');
const CURRENCY_CODES = 'CNY USD eur HKD JPY GBP'.split(' ');
const RATES = '1 7.1 7.8325 0.9108 0.047312 9.05'.split(' ');

const firmName = (_serial: number, dice: number) =>
  `${pick(CITIES, dice)}${pick(FIRMS, dice >>> 4)}${pick(TRADES, dice >>> 9)}有限公司`;
const personName = (_serial: number, dice: number) => pick(SURNAMES, dice) + pick(GIVEN_NAMES, dice >>> 4);

export const mobileOf = ({ serial }: Entry): string => String(13_800_000_000 + serial);
export const addressOf = ({ dice }: Entry): string => `${pick(CITIES, dice)}市工业路${1 + (dice % 500)}号`;

const contactsOf = (entry: Entry) => [
  {
    id: entry.id,
    contact_person: personName(entry.serial, entry.dice),
    mobile: mobileOf(entry),
    phone: '',
    email: `${entry.number.toLowerCase()}@example.com`,
    contact_address: addressOf(entry),
  },
];

const group = (path: string, firstId: bigint, names: string[]): Entity => ({
  path,
  count: names.length,
  firstId,
  number: numbered('LB', 3),
  name: inTurn(names),
  order: 'name',
  row: (entry) => ({ ...basics(entry), parent_id: '0', is_leaf: true, level: '1' }),
});

/** Master data other than materials. */
export const masterEntities = {
  currencies: {
    path: 'bd/currency',
    count: CURRENCIES.length,
    firstId: 1n,
    number: inTurn(CURRENCY_CODES),
    name: inTurn(CURRENCIES),
    order: 'name',
    filtersEnable: true,
    row: (entry) => ({
      ...basics(entry),
      rate: pick(RATES, entry.serial - 1),
      exc_type: entry.serial === 1 ? '1' : '2',
      amt_precision: '2',
      price_precision: '4',
      enable: Number(entry.enabled),
    }),
    detail: (entry, book) => ({ sign: '', ...timesOf(entry, book) }),
  },
  customerGroups: group('bd/customer_group', 2200000000000000001n, ['经销商', '直营客户', '电商客户']),
  supplierGroups: {
    ...group('bd/supplier_group', 2210000000000000001n, ['原料供应商', '外协厂']),
    filtersEnable: true,
  },
  customers: {
    path: 'bd/customer',
    count: 30,
    firstId: 2220000000000000001n,
    number: numbered('KH'),
    name: firmName,
    order: 'number',
    filtersEnable: true,
    encrypts: true,
    row: (entry, book) => ({
      ...basics(entry),
      group_name: book.pick('customerGroups', entry.dice).name,
      remark: '',
      enable: enableOf(entry),
    }),
    detail: (entry, book) => ({
      group_id: book.pick('customerGroups', entry.dice).id,
      addr: addressOf(entry),
      bank_account: `6222${entry.id.slice(4)}`,
      bomentity: contactsOf(entry),
      custom_field: {},
      ...timesOf(entry, book),
    }),
  },
  suppliers: {
    path: 'bd/supplier',
    count: 20,
    firstId: 2230000000000000001n,
    number: numbered('GYS'),
    name: firmName,
    order: 'name',
    filtersEnable: true,
    encrypts: true,
    row: (entry, book) => ({
      ...basics(entry),
      ...reference('group', book.pick('supplierGroups', entry.dice)),
      bank_account: `6228${entry.id.slice(4)}`,
    }),
    listOnly: ['group_id', 'group_number', 'bank_account'],
    detail: (entry) => ({ enable: enableOf(entry), bom_entity: contactsOf(entry), custom_field: {} }),
  },
  warehouses: {
    path: 'bd/store',
    count: 3,
    firstId: 2240000000000000001n,
    number: numbered('CK', 3),
    name: inTurn(['成品仓', '原料仓', '退货仓']),
    order: 'name',
    filtersEnable: true,
    encrypts: true,
    row: (entry) => ({ ...basics(entry), enable: enableOf(entry) }),
    detail: (entry) => ({ mobile: mobileOf(entry), address: addressOf(entry), is_allow_freight: false }),
  },
  departments: {
    path: 'bd/department',
    count: 4,
    firstId: 2250000000000000001n,
    number: numbered('BM', 3),
    name: inTurn(['销售部', '采购部', '仓储部', '财务部']),
    order: 'name',
    row: (entry) => ({
      ...basics(entry),
      long_number: `100000!${entry.number}`,
      full_name: `总部_${entry.name}`,
      parent_id: '0',
      is_leaf: true,
      enable: enableOf(entry),
    }),
    listOnly: ['is_leaf'],
    detail: () => ({ long_number: '', full_name: '' }),
  },
  employees: {
    path: 'bd/emp',
    count: 12,
    firstId: 2260000000000000001n,
    number: numbered('ZY', 3),
    name: personName,
    order: 'name',
    filtersEnable: true,
    encrypts: true,
    row: (entry) => ({ ...basics(entry), mobile: mobileOf(entry), enable: enableOf(entry) }),
    detail: (entry, book) => reference('department', book.pick('departments', entry.dice)),
  },
  settlementTypes: {
    path: 'bd/settlement_type',
    count: 4,
    firstId: 1n,
    number: String,
    name: inTurn(['现金', '银行转账', '承兑汇票', '月结']),
    order: 'name',
    filtersEnable: true,
    row: ({ id, name, serial, enabled }) => ({ id, name, enable: Number(enabled), is_default: serial === 1 }),
  },
} satisfies Record<string, Entity>;
