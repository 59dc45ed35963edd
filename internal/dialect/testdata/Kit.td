// One of each thing that a dialect file can say. v1/kit.json was made from this, and must never change.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Kit_Dialect : Dialect {
  let name = "kit";
  let cppNamespace = "::kit";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

class Kit_Op<string name, list<Trait> traits = []> : Op<Kit_Dialect, name, traits>;

def Kit_Token : TypeDef<Kit_Dialect, "Token"> { let mnemonic = "token"; }

def Kit_Box : TypeDef<Kit_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"unsigned", "1">:$depth);
  let assemblyFormat = "`<` $content (`,` $depth^)? `>`";
}

// It shares its class name with a builtin type.
def Kit_Float : TypeDef<Kit_Dialect, "Float"> { let mnemonic = "float"; }

def Kit_Odd : TypeDef<Kit_Dialect, "Odd"> {
  let mnemonic = "odd";
  let parameters = (ins "int":$n);
  let hasCustomAssemblyFormat = 1;
}

def Kit_Mode : I32EnumAttr<"Mode", "a mode", [I32EnumAttrCase<"Up", 0, "up">, I32EnumAttrCase<"Down", 5, "down">]> {
  let cppNamespace = "::kit";
}

def Kit_Flags : I32BitEnumAttr<"Flags", "some flags", [I32BitEnumAttrCaseBit<"a", 0>, I32BitEnumAttrCaseBit<"b", 1>]> {
  let cppNamespace = "::kit";
  let genSpecializedAttr = 0;
}

def Kit_FlagsAttr : EnumAttr<Kit_Dialect, Kit_Flags, "flags"> { let assemblyFormat = "`<` $value `>`"; }

def Kit_Tile : AttrDef<Kit_Dialect, "Tile"> {
  let mnemonic = "tile";
  let summary = "a tile";
  let parameters = (ins "int64_t":$rows, StringRefParameter<>:$label, OptionalParameter<"FlagsAttr">:$flags);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Kit_Sizes : AttrDef<Kit_Dialect, "Sizes"> {
  let mnemonic = "sizes";
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes);
  let assemblyFormat = "`<` `[` params `]` `>`";
}

def Kit_UnboxOp : Kit_Op<"unbox", [TypesMatchWith<"", "box", "content", "::llvm::cast<BoxType>($_self).getContent()">]> {
  let summary = "Opens a *box* <b>now</b>";
  let description = [{
    See [this](https://example.com).

    ```mlir
    %x = kit.unbox %b : <f32>
    ```
  }];
  let arguments = (ins Kit_Box:$box);
  let results = (outs AnyType:$content);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}

def Kit_AddOp : Kit_Op<"add", [SameOperandsAndResultType, Elementwise]> {
  let arguments = (ins FloatLike:$lhs, FloatLike:$rhs, OptionalAttr<Kit_FlagsAttr>:$flags);
  let results = (outs FloatLike:$sum);
  let assemblyFormat = "$lhs `,` $rhs (`flags` $flags^)? attr-dict `:` type($sum)";
}

def Kit_ConstOp : Kit_Op<"const", [AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins AnyAttr:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
}

def Kit_RunOp : Kit_Op<"run", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Kit_Token>:$after, Optional<I32>:$limit, Kit_Mode:$mode, UnitAttr:$quiet,
                       OptionalAttr<ConfinedAttr<I64Attr, [IntMinValue<1>]>>:$tries, OptionalAttr<Kit_Tile>:$tile,
                       OptionalAttr<DenseI64ArrayAttr>:$order, UnitProp:$eager);
  let results = (outs Kit_Token:$done);
  let assemblyFormat = [{
    $mode (`eager` $eager^)? (`[` $after^ `]`)?
    oilist(`limit` $limit | `quiet` $quiet | `tries` $tries | `tile` $tile | `order` $order) attr-dict
  }];
}

def Kit_ScopeOp : Kit_Op<"scope", [SingleBlockImplicitTerminator<"EndOp">, IsolatedFromAbove, NoRegionArguments, Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name $body attr-dict";
}

def Kit_EndOp : Kit_Op<"end", [Terminator, HasParent<"ScopeOp">]> { let assemblyFormat = "attr-dict"; }

def Kit_GraphOp : Kit_Op<"graph", GraphRegionNoTerminator.traits> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}

def Kit_JumpOp : Kit_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$to);
  let assemblyFormat = "$to attr-dict";
}

def Kit_GuessOp : Kit_Op<"guess", [DeclareOpInterfaceMethods<InferTypeOpInterface>, ElementTypeIs<"input", F32>]> {
  let arguments = (ins Type<CPred<"::kit::isNice($_self)">, "a nice type">:$input);
  let results = (outs AnyType:$output);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Kit_MaybeOp : Kit_Op<"maybe"> {
  let arguments = (ins OptionalAttr<I32Attr>:$level, Variadic<Index>:$sizes);
  let results = (outs I1:$done, Optional<AnyType>:$value);
  let assemblyFormat = "$level `(` $sizes `)` (`->` type($value)^)? attr-dict";
}

def Kit_HalfOp : Kit_Op<"half"> {
  let arguments = (ins I32:$input, I64Attr:$plan);
  let results = (outs I32:$output);
  let assemblyFormat = "$input `by` custom<Plan>($plan) attr-dict";
}

def Kit_HandOp : Kit_Op<"hand"> {
  let arguments = (ins 2DTensorOf<[F32]>:$input);
  let hasCustomAssemblyFormat = 1;
}
