import { describe, expect, test } from 'vitest';
import { read, readWithWarnings, scratch } from './files.ts';

const refusal = (text) => ({ code: 'BAD_FILE', message: expect.stringContaining(text) });
const csv = (content, options?) => read(scratch('a.csv', content), options);
const warned = (content, options?) => readWithWarnings(scratch('a.csv', content), options);

describe('a record is never taken for the header', () => {
  test.each([
    ['a remark under no heading', '编码,名称,\nSP-A,螺丝,\nSP-B,纸箱,停用\nSP-C,胶带,\n'],
    ['remarks in two columns', '编码,名称,,\nSP-A,螺丝,甲,乙\nSP-B,纸箱,停用,丙\nSP-C,胶带,丁,戊\n'],
    ['one heading', '编码,,\nSP-A,螺丝,个\nSP-B,纸箱,只\nSP-C,胶带,卷\n'],
    ['a title and a narrow header', '库存表\n编码,名称\n螺丝,个,5,6\n纸箱,只,7,8\n'],
    ['one remark in a column of codes', '编码,\n螺丝,\n纸箱,停用\n胶带,\n'],
    ['no header, and codes', 'A01,螺丝,个\nA02,纸箱,只\nA03,胶带,卷\n'],
    ['no header, and one amount', '螺丝,个,5\n纸箱,只,6\n'],
    ['no header, and a word that recurs', '螺丝,启用\n纸箱,启用\n'],
  ])('with %s', async (_, content) => {
    await expect(csv(content)).rejects.toMatchObject(refusal('head'));
  });

  test('and "columns" reads the rows beside a remark', async () => {
    const content = '编码,名称,\nSP-A,螺丝,\nSP-B,纸箱,停用\nSP-C,胶带,\n';
    expect((await csv(content, { columns: ['编码'] })).map((row) => row.编码)).toEqual([
      'SP-A',
      'SP-B',
      'SP-C',
    ]);
  });

  test('without a word, where nothing tells a title from a heading', async () => {
    const content = '名称,\n螺丝,个\n纸箱,只\n';
    expect((await warned(content)).warnings).toEqual([
      expect.stringContaining('row 2 was taken for the header'),
    ]);
    expect((await warned(content, { key: '螺丝' })).warnings).toEqual([]);
  });

  test('but years may be headings', async () => {
    expect(await csv('name,unit,2026\nNut,kg,15\n')).toEqual([{ name: 'Nut', unit: 'kg', 2026: '15' }]);
  });
});

describe('an export', () => {
  const records = [
    { 单号: '20260105220014000001', 对方: '甲', 时间: '2026-01-05 09:30:00', 金额: '10.00' },
    { 单号: 'T200P-02', 对方: '乙', 时间: '2026-01-06 10:00:00', 金额: '-2.50' },
  ];
  const header = '单号,对方,时间,金额';
  const rows = (cell = (text) => text, end = '') =>
    records.map((record) => `${Object.values(record).map(cell).join(',')}${end}\n`).join('');
  const notes = Array.from({ length: 20 }, (_, index) => `${index + 1}.本明细仅供对账使用；\n`).join('');
  const idWithTab = (text, index) => (index === 0 ? `${text}\t` : text);

  test.each(
    Object.entries({
      'more notes than records, and padding': `-----\n导出信息：\n姓名：张三\n${notes}${header},\n${rows((text) => `${text}\t   `, ',')}`,
      'ids that end in a tab': `明细\n账号:[1]\n${header}\n${rows(idWithTab)}`,
      'a tab after every cell': `${header.replaceAll(',', '\t,')}\t\n${rows((text) => `${text}\t`)}`,
      'a tab before every cell': `${header}\n${rows((text) => `\t${text}`)}`,
      'tabs and padding inside quotes': `${header}\n${rows((text) => `"${text}   \t"`)}`,
      'tabs after quotes': `${header}\n${rows((text) => `"${text}"\t`)}`,
      'formulas and tabs': `${header}\n${rows((text, index) => (index ? `${text}\t` : `="${text}"`))}`,
      'comments all round': `#账务明细\n#账号：[1]\n${header}\n${rows(idWithTab)}#-----结束-----\n#支出合计：1笔，共-2.50元\n#导出时间：[2026年01月07日 09:00:00]\n`,
      'counts below': `${header}\n${rows()}-------\n共2笔记录\n已收入:1笔,10.00元\n导出时间:[2026-01-07 09:00:00]    用户:张三\n`,
      'backticks and a summary table': `${header}\n${rows((text) => `\`${text}`)}总交易单数,总金额\n\`2,\`7.50\n`,
      'captions in cells, and a short total': `对账单\n户名,某某公司\n币种,人民币\n${header}\n${rows()}合计,7.50\n`,
      'a total of a currency': `卡号: 1,"别名: 无"\n${header}\n${rows()} \n人民币合计,,,"1,234.56 \t"\n`,
      'a total and signatures': `${header}\n${rows()}合 计：,,,¥7.50\n制表人：,张三,审核：,李四\n`,
      'notes as wide as the table': `${header}\n${rows()},,,\n温馨提示：,,,\n1. 请核对,,,\n`,
      'plain words after an empty line': `${header}\n${rows()}\nThank you for banking with us\n`,
      'a header and a subtotal on each page': `${header}\n${rows().replace('\n', `\n本页小计,,,10.00\n${header}\n`)}`,
    }),
  )('reads with %s', async (_, content) => {
    for (const key of [undefined, '单号']) expect(await csv(content, { key })).toEqual(records);
  });

  test('with no records reads as none', async () => {
    expect(await csv(`#账务明细\n#账号：[1]\n${header}\n#-----结束-----\n#合计：0笔\n`)).toEqual([]);
  });

  test('says what it left out, and what it kept in doubt', async () => {
    expect((await warned(`${header}\n${rows()}合计,7.50\n制表：张三\n`)).warnings).toEqual([
      expect.stringContaining('row 4 is a total, and was left out: ["合计","7.50"]'),
      expect.stringContaining('row 5 is a note'),
    ]);
    const { records: kept, warnings } = await warned(`${header}\n${rows()}谢谢惠顾,,,\n`);
    expect([kept.length, warnings]).toEqual([3, [expect.stringContaining('may be a note')]]);
  });

  test.each([
    ['that start with a label', '规格,数量,备注\n颜色：红,,\n颜色：蓝,,\n', 2],
    ['that start with a number sign', 'order,qty,note\nA1,1,x\n#1002,,\n', 2],
    ['after a subtotal', 'sku,name,a,b\nA,x,1,1\n小计,,1,1\nB,y,,\n', 2],
    ['above a record', 'sku,qty,note\nA,1,x\n注：急,,\nB,2,y\n', 3],
  ])('keeps records with few cells %s', async (_, content, count) => {
    expect(await csv(content)).toHaveLength(count);
  });

  test.each(['2026-01-07 09:3', 'T200P-03,丙', '注：急\nT3,丙,2026-01-07,1\n'])(
    'is refused if it goes on with %j',
    async (rest) => {
      await expect(csv(`${header}\n${rows()}${rest}`)).rejects.toMatchObject(refusal('cut short'));
    },
  );

  test('in GBK keeps rare characters, and is refused if it is not GBK after all', async () => {
    const gbk = (hex) => csv(Buffer.from(`6e616d650a${hex}`, 'hex'), { encoding: 'gbk' });
    expect(await gbk('d6bd9534b235')).toEqual([{ name: '纸𠮷' }]);
    await expect(gbk('d6bdff')).rejects.toMatchObject(refusal('is not gbk'));
    await expect(csv('\ufeffname\n纸箱\n', { encoding: 'gbk' })).rejects.toMatchObject(refusal('UTF-8'));
  });
});
