/** What the ERP calls the catalogue's fields, by their names in a record. */
const LABELS = new Map(
  Object.entries({
    FID: '内码',
    FMATERIALID: '内码',
    FCUSTID: '内码',
    FSupplierId: '供应商内码',
    FStockId: '仓库内码',
    FUNITID: '内码',
    FCURRENCYID: '内码',
    FEntryID: '内码',
    FNumber: '编码',
    FName: '名称',
    FDocumentStatus: '数据状态',
    FForbidStatus: '禁用状态',
    FCancelStatus: '作废状态',
    FModifyDate: '修改日期',
    FApproveDate: '审核日期',
    FBillNo: '单据编号',
    FDate: '日期',
    FUseOrgId_FNumber: '使用组织编码',
    FPurchaseOrgId_FNumber: '采购组织编码',
    FSaleOrgId_FNumber: '销售组织编码',
    FStockOrgId_FNumber: '库存组织编码',
    FSupplierId_FNumber: '供应商编码',
    FCustId_FNumber: '客户编码',
    FCustomerID_FNumber: '客户编码',
    FStockId_FNumber: '仓库编码',
    FMaterialId_FNumber: '物料编码',
    FQty: '数量',
    FActReceiveQty: '交货数量',
    FRealQty: '实际数量',
    FBaseQty: '基本单位数量',
    FDataValue: '名称',
    FDescription: '备注',
    FId_FNumber: '类别编码',
    FSeq: '序号',
    lines: '明细',
  }),
);

/** An entry table's own fields start with its name, as in `FEntity_FSeq`. */
export const labelOf = (name: string): string | undefined =>
  LABELS.get(name.replace(/^\w+_(FSeq|FEntryID)$/, '$1'));
