include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def Poly_Dialect : Dialect {
  let name = "poly";
  let useDefaultTypePrinterParser = 1;
}

def Poly_Type : TypeDef<Poly_Dialect, "Poly"> {
  let mnemonic = "poly";
  let summary = "a polynomial of bounded degree";
  let parameters = (ins "unsigned":$degree);
  let assemblyFormat = "`<` $degree `>`";
}

def Poly_AddOp : Op<Poly_Dialect, "add", [AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let summary = "Adds two polynomials";
  let arguments = (ins Poly_Type:$lhs, Poly_Type:$rhs);
  let results = (outs Poly_Type:$sum);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum)";
}

def Poly_EvalOp : Op<Poly_Dialect, "eval", [AllTypesMatch<["point", "value"]>]> {
  let summary = "Evaluates a polynomial at a point";
  let description = [{
    It follows Horner's rule, with one multiplication for each degree.
  }];
  let arguments = (ins Poly_Type:$input, AnyFloat:$point);
  let results = (outs AnyFloat:$value);
  let assemblyFormat = "$input `at` $point attr-dict `:` type($input) `,` type($point)";
}
