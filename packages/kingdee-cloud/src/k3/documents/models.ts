/** A master record, named by its code. */
type Reference = { FNumber?: string | null } | null;
/** `null` is allowed so that a source's hidden price can be passed on: the record is then set aside. */
type Amount = number | string | null;
type Text = string | null;

interface Bill {
  FBillTypeID?: Reference;
  /** The strategy's key. */
  FBillNo: string;
  /** A day, or a time whose day is meant. */
  FDate?: Text | Date;
  FStockOrgId?: Reference;
}

interface Finance {
  FSettleOrgId?: Reference;
  FSettleCurrID?: Reference;
  FExchangeRate?: Amount;
}

interface Line {
  FUnitID?: Reference;
  FLot?: Reference;
}

interface PricedLine extends Line {
  FRealQty: Amount;
  FPrice?: Amount;
  FTaxPrice?: Amount;
  /** In percent. */
  FEntryTaxRate?: Amount;
  /** A gift. */
  FIsFree?: boolean | 'true' | 'false' | null;
}

interface OtherMovement<Goods> extends Bill {
  /** `GENERAL`, or `RETURN`. */
  FStockDirect?: Text;
  FDeptId?: Reference;
  /** As in `BD_OwnerOrg`. */
  FOwnerTypeIdHead?: Text;
  FOwnerIdHead?: Reference;
  FEntity: readonly (Line & Goods & { FQty: Amount; FStockStatusId?: Reference })[];
}

interface Master {
  FCreateOrgId?: Reference;
  FUseOrgId?: Reference;
  /** The strategy's key. */
  FNumber: string;
  FName?: Text;
}

type Goods = { FMaterialId?: Reference; FStockId?: Reference };

/** The commonest fields of each form. */
interface Models {
  /** 销售出库单 */
  SAL_OUTSTOCK: Bill & {
    FSaleOrgId?: Reference;
    FCustomerID?: Reference;
    SubHeadEntity?: Finance;
    FEntity: readonly (PricedLine & { FMaterialID?: Reference; FStockID?: Reference })[];
  };
  /** 销售退货单 */
  SAL_RETURNSTOCK: Bill & {
    FSaleOrgId?: Reference;
    FRetcustId?: Reference;
    SubHeadEntity?: Finance;
    FEntity: readonly (PricedLine & Goods & { FReturnType?: Reference })[];
  };
  /** 采购入库单 */
  STK_InStock: Bill & {
    FPurchaseOrgId?: Reference;
    FSupplierId?: Reference;
    FInStockFin?: Finance;
    FInStockEntry: readonly (PricedLine & Goods)[];
  };
  /** 其他出库单 */
  STK_MisDelivery: OtherMovement<Goods> & { FPickOrgId?: Reference; FCustId?: Reference };
  /** 其他入库单 */
  STK_MISCELLANEOUS: OtherMovement<{ FMATERIALID?: Reference; FSTOCKID?: Reference }> & {
    FSUPPLIERID?: Reference;
  };
  /** 物料 */
  BD_MATERIAL: Master & {
    FSpecification?: Text;
    SubHeadEntity?: { FErpClsID?: Text; FCategoryID?: Reference; FBaseUnitId?: Reference };
  };
  /** 客户 */
  BD_Customer: Master & { FTRADINGCURRID?: Reference; FCustTypeId?: Reference };
}

/** The forms that have a model. */
export type ModelledForm = keyof Models;

/** What a sink for `Form` needs of a record, which may have any other fields too. */
export type Model<Form extends string> = Form extends ModelledForm ? Models[Form] : object;

type Open<T> = T extends readonly (infer Item)[]
  ? readonly Open<Item>[]
  : T extends Date | string | number | boolean | null | undefined
    ? T
    : { [Field in keyof T]: Open<T[Field]> } & { [field: string]: unknown };

/** A K3 document, as in `CloudDocument<'SAL_OUTSTOCK'>`. It takes the tenant's own fields at every level. */
export type CloudDocument<Form extends ModelledForm> = Open<Models[Form]>;
