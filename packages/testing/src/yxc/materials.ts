import {
  basics,
  type Entity,
  type Entry,
  enableOf,
  inTurn,
  numbered,
  pick,
  type References,
  timesOf,
} from './entity.ts';

const STUFFS = '不锈钢 镀锌 黄铜 尼龙 碳钢 铝合金 陶瓷 橡胶 聚氨酯 钛合金 铸铁'.split(' ');
const PARTS = '六角螺栓 螺母 垫圈 轴承 法兰 弯头 球阀 齿轮 弹簧 密封圈 铰链 卡箍 联轴器'.split(' ');
const PLACES = '浙江温州 广东佛山 江苏无锡 河北邯郸 山东聊城'.split(' ');
const UNITS = '个 件 套 箱 千克 米 盒 包 卷 台 只 吨'.split(' ');

const modelOf = (dice: number) => `M${3 + ((dice >>> 8) % 28)}*${10 + ((dice >>> 13) % 190)}`;

function unitOf(entry: Entry, book: References) {
  const id = String(entry.edits?.base_unit_id ?? book.pick('units', entry.dice >>> 3).id);
  const unit = book.find('units', id);
  return { id, number: unit?.number ?? '', name: unit?.name ?? '' };
}

const materials: Entity = {
  path: 'bd/material',
  count: 200,
  firstId: 2100000000000000001n,
  number: numbered('SP'),
  name: (_serial, dice) => `${pick(STUFFS, dice)}${pick(PARTS, dice >>> 4)} ${modelOf(dice)}`,
  order: 'name',
  filtersEnable: true,
  // One literal, with no spread: benchmarks build millions of these.
  row(entry, book) {
    const { dice } = entry;
    const group = book.pick('materialGroups', dice >>> 5);
    const brand = book.pick('brands', dice >>> 7);
    const unit = unitOf(entry, book);
    return {
      id: entry.id,
      number: entry.number,
      name: entry.name,
      model: modelOf(dice),
      barcode: String(6_900_000_000_000 + entry.serial),
      help_code: '',
      remark: '',
      url: '',
      check_type: '1',
      parent_id: group.id,
      parent_number: group.number,
      parent_name: group.name,
      brand_id: brand.id,
      brand_number: brand.number,
      brand_name: brand.name,
      base_unit_id: unit.id,
      base_unit_number: unit.number,
      base_unit_name: unit.name,
      purchase_unit_id: unit.id,
      stock_id: '',
      stock_number: '',
      stock_name: '',
      producing_pace: pick(PLACES, dice >>> 9),
      pro_license: '',
      is_multi_unit: false,
      is_serial: false,
      is_batch: dice % 7 === 0,
      is_weight: false,
      is_kf_period: false,
      is_asst_attr: false,
      is_show_aux_barcode: false,
      is_self_restraint: 'false',
      mul_label: [],
      units: [],
    };
  },
  listOnly: ['units', 'parent_name', 'brand_name', 'base_unit_number', 'stock_name'],
  detail: (entry, book) => ({
    enable: enableOf(entry),
    sale_unit_id: unitOf(entry, book).id,
    store_unit_id: unitOf(entry, book).id,
    aux_unit_id: '',
    aux_unit_name: '',
    fix_unit_id1: '',
    coefficient1: 0,
    conversion_unit_id1: '',
    cost_method: '1',
    tax_rate: '13',
    is_sale: true,
    is_purchase: true,
    price_entity: [],
    barcode_entity: [],
    aux_entity: [],
    images: [],
    custom_field: {},
    modify_time: book.timeText(entry.modifiedAt),
  }),
};

/** Materials, and what describes them. */
export const materialEntities = {
  units: {
    path: 'bd/measure_unit',
    count: UNITS.length,
    firstId: 1n,
    number: inTurn(UNITS),
    name: inTurn(UNITS),
    order: 'name',
    filtersEnable: true,
    row: (entry) => ({ ...basics(entry), precision: '0' }),
    detail: (entry, book) => ({
      enable: enableOf(entry),
      is_leaf: true,
      level: 1,
      conversion_type: 1,
      ...timesOf(entry, book),
    }),
  },
  materialGroups: {
    path: 'bd/material_group',
    count: 5,
    firstId: 2110000000000000001n,
    number: numbered('FL', 3),
    name: inTurn(['紧固件', '传动件', '管件', '密封件', '五金配件']),
    order: 'name',
    filtersEnable: true,
    row: (entry, book) => ({ ...basics(entry), is_leaf: entry.serial > 1, ...timesOf(entry, book) }),
    detail: ({ serial }, book) => ({ parent_id: serial > 1 ? book.pick('materialGroups', 0).id : '' }),
  },
  brands: {
    path: 'bd/material_brand',
    count: 4,
    firstId: 2120000000000000001n,
    number: numbered('PP', 3),
    name: inTurn(['青松', '远山', '金石', '长川']),
    order: 'name',
    filtersEnable: true,
    row: (entry) => ({ ...basics(entry), parent_id: '0', enable: enableOf(entry) }),
    detail: timesOf,
  },
  materials,
  unitConversions: {
    path: 'bd/material_unit',
    count: 20,
    firstId: 2130000000000000001n,
    number: String,
    name: String,
    order: 'number',
    row: ({ id, dice }, book) => ({
      id,
      material_id: book.pick('materials', dice).id,
      unit_id: book.pick('units', 3).id,
      unit_name: book.pick('units', 3).name,
      conversion_unit_id: book.pick('units', 0).id,
      conversion_unit_name: book.pick('units', 0).name,
      coefficient: pick([12, 24, 200, 0.5], dice),
      is_default: false,
    }),
    detail: () => ({}),
  },
} satisfies Record<string, Entity>;
