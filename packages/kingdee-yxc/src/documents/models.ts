/** `null` is allowed so that a source's hidden price can be passed on: the record is then set aside. */
type Amount = number | string | null;
type Text = string | null;

/** Master records, each named by its id or by its number. */
type References<Name extends string> = { [Field in `${Name}_id` | `${Name}_number`]?: Text };

type Line = References<'material' | 'stock' | 'unit'> & { qty: Amount; batch_no?: Text; comment?: Text };

type PricedLine = Line & {
  price?: Amount;
  tax_price?: Amount;
  /** The tax rate, in percent. */
  cess?: Amount;
  /** A gift. */
  is_free?: boolean | null;
};

interface Bill<Item> {
  /** The strategy's key. */
  bill_no: string;
  /** A day, or a time whose day is meant. */
  bill_date?: Text | Date;
  remark?: Text;
  material_entity: readonly Item[];
}

interface Master {
  /** The strategy's key. */
  number: string;
  name?: Text;
  remark?: Text;
}

type Sale = Bill<PricedLine> & References<'customer'>;
type Movement<Item> = Bill<Item> & References<'dept'> & { trans_type_id?: Text };

/** The commonest fields of each kind of document. */
interface Models {
  /** 销售出库单 */
  'scm/sal_out_bound': Sale & { bill_source?: Text };
  /** 销售退货单 */
  'scm/sal_in_bound': Sale;
  /** 销售订单 */
  'scm/sal_order': Sale;
  /** 采购入库单 */
  'scm/pur_inbound': Bill<PricedLine> & References<'supplier'> & { trans_type?: Text };
  /** 其他入库单 */
  'scm/inv_other_in': Movement<Line & { unit_cost?: Amount; cost?: Amount }>;
  /** 其他出库单 */
  'scm/inv_other_out': Movement<Line>;
  /** 商品 */
  'bd/material': Master & References<'base_unit' | 'parent' | 'brand'> & { model?: Text; barcode?: Text };
  /** 客户 */
  'bd/customer': Master & References<'group'>;
}

/** The paths that have a model. */
export type ModelledPath = keyof Models;

/** What a sink for `Path` needs of a record, which may have any other fields too. */
export type Model<Path extends string> = Path extends `/jdy/v2/${infer Rest}`
  ? Model<Rest>
  : Path extends ModelledPath
    ? Models[Path]
    : object;

type Others = { [field: string]: unknown };
type Open<T> = {
  [Field in keyof T]: T[Field] extends readonly (infer Item)[] ? readonly (Item & Others)[] : T[Field];
} & Others;

/** A YXC document, as in `YxcDocument<'scm/sal_out_bound'>`. It takes the tenant's own fields, in its lines too. */
export type YxcDocument<Path extends ModelledPath> = Open<Models[Path]>;
