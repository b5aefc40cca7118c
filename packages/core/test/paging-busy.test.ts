test('a read that resumes after a short first page asks for whole pages again', async () => {
  const rows = numbered(1);
  const sizes: number[] = [];
  const fetchPage = (ask: Ask) => {
    sizes.push(ask.pageSize);
    return { records: serve(rows)(ask).records };
  };
  const source = pagedSource({ id: 'rows', fetchPage, key: (row) => row.id });
  const [first] = await pagesOf(source);
  rows.push(...numbered(50).slice(1));
  sizes.length = 0;
  expect(recordsIn(await pagesOf(source, { checkpoint: first?.checkpoint }))).toEqual(rows.slice(1));
  expect(sizes[0]).toBe(100);
});
