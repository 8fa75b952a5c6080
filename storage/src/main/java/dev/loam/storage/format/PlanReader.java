package dev.loam.storage.format;

import static dev.loam.storage.format.FormatException.required;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.config.tree.Dialect;
import dev.loam.hcl.source.SourceFile;
import dev.loam.model.Bytes;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Deferral;
import dev.loam.model.plan.Importing;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.OutputChange;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.Reason;
import dev.loam.model.plan.RelevantAttribute;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.plan.Targeting;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.CheckResult;
import dev.loam.model.state.Snapshot;
import dev.loam.values.MarkedPath;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import dev.loam.values.codec.ValueJson;
import dev.loam.values.codec.ValueMessagePack;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what {@link PlanWriter} writes. */
public final class PlanReader {
  /** The first name in the plan of a whole estate. */
  public static final String ESTATE_MARKER = "loam_estate_plan";

  private final JsonReader in;
  private final ObjectJson objects = new ObjectJson();
  private final List<Type> types = new ArrayList<>();

  /** The plain members of one JSON object. */
  private final class Fields {
    final Map<String, String> texts = new HashMap<>();
    final Map<String, Value> values = new HashMap<>();
    final Set<String> flags = new HashSet<>();

    void read(String name) {
      switch (in.parser().currentToken()) {
        case VALUE_STRING -> texts.put(name, in.text());
        case VALUE_TRUE -> flags.add(name);
        case START_OBJECT -> values.put(name, value());
        default -> in.skip();
      }
    }

    String text(String name) {
      return required(texts.get(name), name);
    }

    Value optional(String name) {
      return values.getOrDefault(name, Value.NULL);
    }
  }

  private NameMap<String> files = NameMap.of();
  private NameMap<String> modules = NameMap.of();
  private NameMap<Value> variables = NameMap.of();
  private NameMap<OutputChange> outputs = NameMap.of();
  private List<String> applyTimeVariables = List.of();
  private Targeting targets = Targeting.EVERYTHING;
  private List<ResourceChange> changes = List.of();
  private List<ResourceChange> drift = List.of();
  private List<Invocation> invocations = List.of();
  private List<CheckResult> checks = List.of();
  private final List<RelevantAttribute> relevant = new ArrayList<>();
  private List<Attempt> unfinished = List.of();
  private List<Deferral> deferred = List.of();
  private NameMap<String> functionResults = NameMap.of();
  private final BackgroundJson background = new BackgroundJson();
  private @Nullable Snapshot prior;
  private long version;

  private PlanReader(JsonReader in) {
    this.in = in;
  }

  /** Whether it is a plan of loam's or of a peer's, which are zip files. */
  public static boolean isAnyPlan(byte[] bytes) {
    return isPlan(bytes)
        || isEstatePlan(bytes)
        || (bytes.length > 1 && bytes[0] == 'P' && bytes[1] == 'K');
  }

  public static boolean isEstatePlan(byte[] bytes) {
    return new String(bytes, 0, Math.min(bytes.length, 32), UTF_8)
        .startsWith("{\"" + ESTATE_MARKER + "\"");
  }

  private static boolean isPlan(byte[] bytes) {
    return new String(bytes, 0, Math.min(bytes.length, 32), UTF_8)
        .startsWith("{\"" + PlanWriter.MARKER + "\"");
  }

  public static SavedPlan read(byte[] bytes) {
    if (isEstatePlan(bytes)) {
      throw new FormatException("it is the plan of an estate, so put \"all\" before the command");
    }
    if (!isPlan(bytes)) {

      throw new FormatException(
          isAnyPlan(bytes)
              ? "it was saved by Terraform or OpenTofu, and each tool reads only its own plans"
              : "it is not a saved plan");
    }
    return JsonReader.read(bytes, in -> new PlanReader(in).document());
  }

  private SavedPlan document() {
    Fields fields = new Fields();
    in.fields(name -> {
      switch (name) {
        case PlanWriter.MARKER -> {
          version = in.number();
          if (version > PlanWriter.VERSION) {
            throw new FormatException("it was saved by a later release of loam");
          }
        }
        case "files" -> files = in.map(in::text);
        case "modules" -> modules = in.map(in::text);
        case "variables" -> variables = in.map(this::value);
        case "apply_time_variables" -> applyTimeVariables = in.list(in::text);
        case "targets", "excludes" ->
            targets =
                new Targeting(in.list(() -> Addresses.target(in.text())), name.equals("excludes"));
        case "prior" -> prior = StateReader.read(in);
        case "changes" -> changes = in.list(this::change);
        case "invocations" -> invocations = in.list(this::invocation);
        case "drift" -> drift = in.list(this::change);
        case "outputs" -> outputs = in.map(this::output);
        case "relevant_attributes" ->
            in.fields(resource ->
                in.list(() -> PathJson.read(in))
                    .forEach(path ->
                        relevant.add(new RelevantAttribute(Addresses.instance(resource), path))));
        case "unfinished" -> unfinished = in.list(() -> AttemptJson.read(in));
        case "deferred" ->
            deferred = in.list(this::deferral).stream().flatMap(Optional::stream).toList();
        case "function_results" -> functionResults = in.map(in::text);
        case "checks" -> checks = CheckJson.read(in);
        default -> {
          if (!background.read(in, name)) {
            fields.read(name);
          }
        }
      }
    });
    Snapshot base = required(prior, "prior");
    NameMap<SourceFile> sources = files.mapValues(SourceFile::new);
    PlanMode mode = PlanMode.valueOf(fields.text("mode"));
    boolean errored = fields.flags.contains("errored");
    Plan plan =
        new Plan(
            mode,
            Instant.parse(fields.text("timestamp")),
            variables,
            applyTimeVariables,
            targets,
            base.state(),
            changes,
            invocations,
            drift,
            outputs,
            relevant,
            checks,
            fields.flags.contains("complete"),
            errored,
            version < 3 ? !errored && showsChanges(mode) : fields.flags.contains("applyable"),
            deferred,
            functionResults,
            background.finish(sources),
            unfinished);
    return new SavedPlan(
        plan,
        base.lineage(),
        base.serial(),
        fields.text("workspace"),
        fields.text("backend"),
        fields.optional("backend_settings"),
        List.copyOf(sources.values()),
        modules,
        fields.text("registry"),
        fields.texts.get("dialect") instanceof String dialect ? Dialect.valueOf(dialect) : null,
        fields.text("lock_file"));
  }

  /** Before version 3, a plan was applyable if it showed something. */
  private boolean showsChanges(PlanMode mode) {
    return Plan.changesAnything(changes, outputs)
        || (mode == PlanMode.REFRESH_ONLY
            && drift.stream().anyMatch(change -> change.action() != Action.NO_OP));
  }

  private ResourceChange change() {
    Fields fields = new Fields();
    ObjectJson.Entry entry = new ObjectJson.Entry();
    List<ValuePath> replacePaths = new ArrayList<>();
    in.fields(name -> {
      switch (name) {
        case "index_key", "deposed", "private", "dependencies" -> objects.field(in, name, entry);
        case "replace_paths" -> replacePaths.addAll(in.list(() -> PathJson.read(in)));
        default -> fields.read(name);
      }
    });
    ObjectAddress address = entry.address(objects.resource(fields.text("resource")));
    Value before = required(fields.values.get("before"), "before");
    boolean imported =
        fields.texts.containsKey("import_id") || fields.values.containsKey("import_identity");
    return new ResourceChange(
        address,
        fields.texts.get("previous") instanceof String previous
            ? Addresses.instance(previous)
            : address.instance(),
        objects.provider(fields.text("provider")),
        Action.valueOf(fields.text("action")),
        Reason.valueOf(fields.texts.getOrDefault("reason", "NONE")),
        before,
        fields.values.getOrDefault("after", before),
        fields.optional("before_identity"),
        fields.optional("after_identity"),
        replacePaths,
        entry.privateData,
        imported
            ? new Importing(
                fields.texts.get("import_id"),
                fields.optional("import_identity"),
                fields.texts.get("generated_config"))
            : null,
        entry.dependencies);
  }

  private Invocation invocation() {
    Fields fields = new Fields();
    Map<String, Integer> numbers = new HashMap<>();
    in.fields(name -> {
      switch (name) {
        case "block", "position" -> numbers.put(name, (int) in.number());
        default -> fields.read(name);
      }
    });
    return new Invocation(
        Addresses.instance(fields.text("action")),
        objects.provider(fields.text("provider")),
        required(fields.values.get("config"), "config"),
        fields.texts.get("resource") instanceof String resource
            ? new Invocation.Trigger(
                Addresses.instance(resource),
                Invocation.Moment.valueOf(fields.text("event")),
                required(numbers.get("block"), "block"),
                required(numbers.get("position"), "position"))
            : null);
  }

  private Optional<Deferral> deferral() {
    Fields fields = new Fields();
    in.fields(fields::read);
    return DeferralJson.read(
        fields.text("kind"),
        fields.text("subject"),
        fields.texts.getOrDefault("cause", "UNKNOWN"),
        fields.text("reason"));
  }

  private OutputChange output() {
    Fields fields = new Fields();
    in.fields(fields::read);
    return new OutputChange(
        Action.valueOf(fields.text("action")),
        fields.optional("before"),
        fields.optional("after"),
        fields.flags.contains("was_sensitive"),
        fields.flags.contains("sensitive"));
  }

  private Value value() {
    class Parts {
      int type = -1;
      Bytes packed = Bytes.EMPTY;
      List<MarkedPath> marks = List.of();
    }
    Parts parts = new Parts();
    in.fields(name -> {
      switch (name) {
        case "new_type" -> {
          parts.type = types.size();
          types.add(ValueJson.readType(in.parser()));
        }
        case "type" -> parts.type = (int) in.number();
        case "packed" -> parts.packed = in.binary();
        case "sensitive" ->
            parts.marks = in.list(() -> new MarkedPath(PathJson.read(in), Marks.SENSITIVE));
        default -> in.skip();
      }
    });
    return Values.mark(
        ValueMessagePack.decode(parts.packed.array(), types.get(parts.type)), parts.marks);
  }
}
