package dev.loam.functions;

import dev.loam.hcl.eval.Function;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which class makes which functions. Listing the names here keeps unused classes from loading. */
enum Family {
  NUMBERS("abs ceil floor log max min parseint pow range signum sum"),
  STRINGS(
      "chomp endswith indent join lower split startswith strcontains strrev substr title trim"
          + " trimprefix trimspace trimsuffix upper"),
  FORMAT("format formatlist"),
  REGEX("regex regexall replace"),
  LISTS("chunklist compact concat distinct flatten reverse slice sort"),
  QUERIES("alltrue anytrue coalesce coalescelist contains element index length matchkeys one"),
  MAPS("keys lookup merge transpose values zipmap"),
  SETS("setintersection setproduct setsubtract setunion"),
  TYPES("can convert tobool tolist tomap tonumber toset tostring try"),
  MARKS("ephemeralasnull issensitive nonsensitive sensitive"),
  ENCODINGS(
      "base64decode base64encode base64gunzip base64gzip textdecodebase64 textencodebase64"
          + " urldecode urlencode"),
  DOCUMENTS("csvdecode jsondecode jsonencode yamldecode yamlencode"),
  CRYPTOGRAPHY("base64sha256 base64sha512 bcrypt md5 rsadecrypt sha1 sha256 sha512 uuid uuidv5"),
  FILES(
      "abspath basename dirname file filebase64 filebase64sha256 filebase64sha512 fileexists"
          + " filemd5 fileset filesha1 filesha256 filesha512 pathexpand"),
  TEMPLATES("templatefile templatestring"),
  NETWORKS("cidrcontains cidrhost cidrnetmask cidrsubnet cidrsubnets"),
  TIME("formatdate plantimestamp timeadd timecmp timestamp");

  private static final Map<String, Family> BY_NAME = new TreeMap<>();

  static {
    for (Family family : values()) {
      for (String name : family.names.split(" ")) {
        BY_NAME.put(name, family);
      }
    }
  }

  private final String names;

  Family(String names) {
    this.names = names;
  }

  static @Nullable Family of(String name) {
    return BY_NAME.get(name);
  }

  static List<String> allNames() {
    return List.copyOf(BY_NAME.keySet());
  }

  Function create(String name, FunctionContext context, BuiltinFunctions table) {
    return switch (this) {
      case NUMBERS -> NumberFunctions.create(name);
      case STRINGS -> StringFunctions.create(name);
      case FORMAT -> FormatFunctions.create(name);
      case REGEX -> RegexFunctions.create(name);
      case LISTS -> ListFunctions.create(name);
      case QUERIES -> QueryFunctions.create(name);
      case MAPS -> MapFunctions.create(name);
      case SETS -> SetFunctions.create(name);
      case TYPES -> TypeFunctions.create(name);
      case MARKS -> MarkFunctions.create(name);
      case ENCODINGS -> EncodingFunctions.create(name);
      case DOCUMENTS -> DocumentFunctions.create(name);
      case CRYPTOGRAPHY -> CryptographyFunctions.create(name, context);
      case FILES -> FileFunctions.create(name, new FileAccess(context));
      case TEMPLATES -> TemplateFunctions.create(name, new FileAccess(context), table);
      case NETWORKS -> NetworkFunctions.create(name);
      case TIME -> TimeFunctions.create(name, context);
    };
  }
}
