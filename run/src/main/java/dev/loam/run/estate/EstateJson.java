package dev.loam.run.estate;

import dev.loam.model.address.Addresses;
import dev.loam.model.address.ObjectAddress;
import dev.loam.net.Document;
import dev.loam.run.link.Veil;
import dev.loam.run.manifest.LinkedVariable;
import dev.loam.run.manifest.RootDescription;
import dev.loam.run.root.StateStamp;
import dev.loam.run.work.RootLink;
import dev.loam.run.work.RootPlan;
import dev.loam.run.work.StateRead;
import dev.loam.storage.format.SavedPlan;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.codec.ValueMessagePack;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The JSON of an estate's plain parts, for a saved plan or for another machine. */
public final class EstateJson {
  private EstateJson() {}

  public static Map<String, Object> of(RootDescription root) {
    return fields(
        "name",
        root.name(),
        "folder",
        root.folder(),
        "own_data",
        root.ownData(),
        "workspace",
        root.workspace(),
        "backend",
        root.backend(),
        "backend_config",
        root.backendConfig(),
        "var_files",
        root.varFiles(),
        "environment",
        root.environment(),
        "variables",
        packed(Value.object(root.variables())),
        "linked",
        root.linked().stream()
            .map(each ->
                fields(
                    "name",
                    each.name(),
                    "text",
                    each.text(),
                    "line",
                    each.line(),
                    "sources",
                    each.sources().stream()
                        .map(source ->
                            fields(
                                "label",
                                source.label(),
                                "key",
                                source.key(),
                                "output",
                                source.output()))
                        .toList()))
            .toList(),
        "scope",
        packed(Value.object(root.scope())),
        "after",
        root.after(),
        "as_stored",
        root.asStored(),
        "pool",
        root.pool(),
        "line",
        root.line());
  }

  public static RootDescription description(Document json) {
    return new RootDescription(
        json.text("name"),
        json.text("folder"),
        json.isTrue("own_data"),
        optional(json, "workspace"),
        optional(json, "backend"),
        json.get("backend_config").texts(),
        json.get("var_files").texts(),
        NameMap.copyOf(json.get("environment").mapping()),
        unpacked(json.text("variables")).entries(),
        json.get("linked").items().stream()
            .map(each ->
                new LinkedVariable(
                    each.text("name"),
                    each.text("text"),
                    Integer.parseInt(each.text("line")),
                    each.get("sources").items().stream()
                        .map(source ->
                            new LinkedVariable.Source(
                                source.text("label"),
                                optional(source, "key"),
                                optional(source, "output")))
                        .toList()))
            .toList(),
        unpacked(json.text("scope")).entries(),
        NameMap.copyOf(json.get("after").mapping()).mapValues((_, line) -> Integer.parseInt(line)),
        json.get("as_stored").texts(),
        optional(json, "pool"),
        Integer.parseInt(json.text("line")));
  }

  /** {@code saved} is the ordinary plan's file. */
  public static Map<String, Object> of(RootPlan plan, byte[] saved) {
    Map<String, Object> hidden = new TreeMap<>();
    hidden.put("outputs", List.copyOf(plan.veil().outputs()));
    hidden.put(
        "objects",
        plan.veil().objects().entrySet().stream()
            .map(each ->
                fields(
                    "instance",
                    each.getKey().instance().toString(),
                    "deposed",
                    each.getKey().deposed(),
                    "paths",
                    packed(Value.tuple(each.getValue().stream().map(EstateJson::value).toList()))))
            .toList());
    return fields(
        "root",
        of(plan.root()),
        "address",
        plan.address(),
        "plan",
        Base64.getEncoder().encodeToString(saved),
        "hidden",
        hidden,
        "created_first",
        List.copyOf(plan.createdFirst()),
        "reads",
        plan.reads().stream()
            .map(read ->
                fields(
                    "reader",
                    read.reader().toString(),
                    "address",
                    read.address(),
                    "upstream",
                    read.upstream(),
                    "stamp",
                    read.stamp() instanceof StateStamp stamp ? of(stamp) : null,
                    "former",
                    read.former()))
            .toList());
  }

  public static RootPlan plan(Document json, BiFunction<RootDescription, byte[], SavedPlan> open) {
    RootDescription root = description(json.get("root"));
    Map<ObjectAddress, List<ValuePath>> objects = new TreeMap<>();
    for (Document each : json.get("hidden").get("objects").items()) {
      objects.put(
          new ObjectAddress(Addresses.instance(each.text("instance")), optional(each, "deposed")),
          unpacked(each.text("paths")).elements().stream().map(EstateJson::path).toList());
    }
    return new RootPlan(
        root,
        optional(json, "address"),
        open.apply(root, Base64.getDecoder().decode(json.text("plan"))),
        json.get("reads").items().stream()
            .map(read ->
                new StateRead(
                    Addresses.instance(read.text("reader")),
                    optional(read, "address"),
                    optional(read, "upstream"),
                    read.fields().containsKey("stamp") ? stamp(read.get("stamp")) : null,
                    read.isTrue("former")))
            .toList(),
        new Veil(objects, new TreeSet<>(json.get("hidden").get("outputs").texts())),
        new TreeSet<>(json.get("created_first").texts()));
  }

  public static Map<String, Object> of(RootLink link) {
    return fields(
        "reader",
        link.reader(),
        "upstream",
        link.upstream(),
        "kind",
        link.kind().name(),
        "through",
        link.through(),
        "place",
        link.place());
  }

  public static RootLink link(Document json) {
    return new RootLink(
        json.text("reader"),
        json.text("upstream"),
        RootLink.Kind.valueOf(json.text("kind")),
        json.text("through"),
        json.text("place"));
  }

  public static Map<String, Object> of(StateStamp stamp) {
    return fields("lineage", stamp.lineage(), "serial", stamp.serial());
  }

  public static StateStamp stamp(Document json) {
    return new StateStamp(json.text("lineage"), Long.parseLong(json.text("serial")));
  }

  /** An attribute is a string, and an index a tuple of its key. */
  private static Value value(ValuePath path) {
    return Value.tuple(
        path.steps().stream()
            .<Value>map(step ->
                switch (step) {
                  case ValuePath.Attribute(String name) -> Value.of(name);
                  case ValuePath.Index(Value key) -> Value.tuple(List.of(key.unmarkedDeep()));
                })
            .toList());
  }

  private static ValuePath path(Value steps) {
    return new ValuePath(
        steps.elements().stream()
            .<ValuePath.Step>map(step ->
                step instanceof StringValue(String name)
                    ? new ValuePath.Attribute(name)
                    : new ValuePath.Index(step.elements().getFirst()))
            .toList());
  }

  private static String packed(Value value) {
    return Base64.getEncoder()
        .encodeToString(ValueMessagePack.encode(value.unmarkedDeep(), Type.ANY));
  }

  private static Value unpacked(String text) {
    return ValueMessagePack.decode(Base64.getDecoder().decode(text), Type.ANY);
  }

  static @Nullable String optional(Document json, String name) {
    return json.fields().containsKey(name) ? json.text(name) : null;
  }

  /** Takes names and values in turn, and leaves out the null ones. */
  static Map<String, Object> fields(@Nullable Object... pairs) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      if (pairs[i + 1] instanceof Object value) {
        fields.put(String.valueOf(pairs[i]), value);
      }
    }
    return fields;
  }
}
