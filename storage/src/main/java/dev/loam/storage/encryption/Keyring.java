package dev.loam.storage.encryption;

import static java.util.Objects.requireNonNull;

import dev.loam.config.decode.BodyDecoder;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.Bytes;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.storage.remote.Settings;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.store.BackendType;
import dev.loam.values.MappingValue;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Evaluates methods, with the key providers that they refer to. */
final class Keyring {
  /** A method with a new key, and what has to be stored to find that key again. */
  record Sealer(Method method, NameMap<Bytes> meta) {}

  private enum Need {
    /** Only the settings are checked, so any key of the right length will do. */
    SETTINGS,
    /** A new key, unless making one takes long and cannot fail. */
    SERVICES,
    /** As for the settings, but a slow key is started on another thread. */
    HEAD_START,
    NEW_KEY,
    STORED_KEY
  }

  private record Stored(String address, NameMap<Bytes> meta) {}

  private static final String ALIAS = "encrypted_metadata_alias";

  private final Declarations declared;
  private final Scope outer;
  private final BackendType.Context context;
  private final Diagnostics diagnostics;
  private final KeyCache keys = new KeyCache();
  private final Map<String, Sealer> sealers = new HashMap<>();
  private final Map<Stored, Method> openers = new HashMap<>();

  /** {@code outer} reports into {@code diagnostics}. */
  Keyring(
      Declarations declared, Scope outer, BackendType.Context context, Diagnostics diagnostics) {
    this.declared = declared;
    this.outer = outer;
    this.context = context;
    this.diagnostics = diagnostics;
  }

  Declarations declared() {
    return declared;
  }

  synchronized void check(Block method, boolean askServices) {
    new Pass(askServices ? Need.SERVICES : Need.SETTINGS, NameMap.of()).method(method);
  }

  synchronized void prepare(Block method) {
    new Pass(Need.HEAD_START, NameMap.of()).method(method);
  }

  synchronized Sealer sealer(Block method) {
    return sealers.computeIfAbsent(
        Declarations.address(method),
        _ -> {
          Pass pass = new Pass(Need.NEW_KEY, NameMap.of());
          return new Sealer(pass.method(method), NameMap.copyOf(pass.written));
        });
  }

  synchronized Method opener(Block method, NameMap<Bytes> meta) {
    String address = Declarations.address(method);
    return sealers.get(address) instanceof Sealer own
            && own.meta().equals(meta)
            && own.method() instanceof AesGcm
        ? own.method()
        : openers.computeIfAbsent(
            new Stored(address, meta), _ -> new Pass(Need.STORED_KEY, meta).method(method));
  }

  /**
   * One evaluation of a method, in which {@code key_provider.TYPE.NAME} has the key that is needed.
   */
  private final class Pass implements Scope {
    private final Need need;
    private final NameMap<Bytes> stored;
    private final Map<String, Bytes> written = new HashMap<>();
    private final Map<String, String> owners = new HashMap<>();
    private final Set<String> underWay = new HashSet<>();

    Pass(Need need, NameMap<Bytes> stored) {
      this.need = need;
      this.stored = stored;
    }

    Method method(Block block) {
      return switch (block.labels().getFirst()) {
        case "aes_gcm" -> configure(block, AesGcm.SCHEMA, "keys", AesGcm::new);
        case "external" -> configure(block, ExternalMethod.SCHEMA, "keys", ExternalMethod::new);
        case "unencrypted" ->
            configure(block, new SettingsSchema().build(), null, (_, _) -> new Method.None());
        default -> throw unsupported(block, List.of("aes_gcm", "external", "unencrypted"));
      };
    }

    private KeyProvider provider(Block block) {
      return switch (block.labels().getFirst()) {
        case "pbkdf2" -> configure(block, Pbkdf2.SCHEMA, "chain", Pbkdf2::new);
        case "aws_kms" ->
            configure(block, AwsKms.SCHEMA, null, (settings, _) -> new AwsKms(settings));
        case "openbao" ->
            configure(block, OpenBao.SCHEMA, null, (settings, _) -> new OpenBao(settings));
        case "external" ->
            configure(
                block, ExternalKeys.SCHEMA, null, (settings, _) -> new ExternalKeys(settings));
        default -> throw unsupported(block, List.of("pbkdf2", "aws_kms", "openbao", "external"));
      };
    }

    /** {@code keyArgument} names the argument, if any, through which the block is given a key. */
    private <T> T configure(
        Block block,
        ObjectSchema schema,
        @Nullable String keyArgument,
        BiFunction<Settings, byte @Nullable [], T> make) {
      BodySchema.Builder own = BodySchema.builder();
      if (keyArgument != null) {
        own.optional(keyArgument);
      }
      if (block.type().equals("key_provider")) {
        own.optional(ALIAS);
      }
      Body.Partial parts = block.body().partialContent(own.build(), diagnostics);
      Value values =
          BodyDecoder.decode(parts.remaining(), schema, this, diagnostics).unmarkedDeep();
      byte[] key =
          keyArgument != null && parts.content().expression(keyArgument) instanceof Expression given
              ? key(given)
              : null;
      diagnostics.throwIfErrors();
      Settings settings = new Settings(Declarations.address(block), values, context);
      return at(
          block,
          () -> {
            if (!values.isWhollyKnown()) {
              throw settings.invalid("They must be known before the state is read.");
            }
            return make.apply(settings, key);
          });
    }

    private byte @Nullable [] key(Expression given) {
      // In JSON a reference may stand in a plain string.
      Expression expression =
          Expressions.asTraversal(given) == null ? given : Expressions.asNative(given);
      Value pair = Evaluator.evaluate(expression, this, diagnostics).unmarkedDeep();
      diagnostics.throwIfErrors();
      if (pair.isNull()) {
        return null;
      }
      String member = need == Need.STORED_KEY ? "decryption_key" : "encryption_key";
      if (pair instanceof MappingValue
          && pair.entries().get(member) instanceof Value list
          && Octets.of(list) instanceof byte[] key) {
        return key;
      }
      throw new DiagnosticException(
          Diagnostic.error(
              "Invalid key",
              "This must refer to a key provider, such as key_provider.pbkdf2.main.",
              given.range()));
    }

    @Override
    public @Nullable Binding resolve(Traversal reference) {
      if (!reference.root().equals("key_provider")) {
        return outer.resolve(reference);
      }
      Block block = declared.find(reference);
      String address = Declarations.address(block);
      if (!underWay.add(address)) {
        throw new DiagnosticException(
            Diagnostic.error(
                "Key providers in a cycle", address + " needs its own key.", reference.range()));
      }
      KeyProvider provider = provider(block);
      String label = label(block);
      Value key = Octets.value(at(block, () -> fetch(provider, address, label)));
      underWay.remove(address);
      return new Binding(Value.object(Map.of("encryption_key", key, "decryption_key", key)), 2);
    }

    /** The name under which the provider's part of the envelope is stored. */
    private String label(Block block) {
      String address = Declarations.address(block);
      Expression alias =
          block
              .body()
              .partialContent(BodySchema.builder().optional(ALIAS).build(), diagnostics)
              .content()
              .expression(ALIAS);
      Value given =
          alias == null ? Value.NULL : Evaluator.evaluate(alias, Scope.CONSTANT, diagnostics);
      diagnostics.throwIfErrors();
      if (!given.isNull() && !(given instanceof StringValue)) {
        throw new DiagnosticException(
            Diagnostic.error(
                "Wrong type of argument",
                "\"" + ALIAS + "\" must be a string.",
                requireNonNull(alias).range()));
      }
      String label = given.isNull() || given.asString().isEmpty() ? address : given.asString();
      if (owners.putIfAbsent(label, address) instanceof String other && !other.equals(address)) {
        throw new DiagnosticException(
            Diagnostic.error(
                "Duplicate metadata alias",
                other + " is already stored as \"" + label + "\".",
                block.header()));
      }
      return label;
    }

    private byte[] fetch(KeyProvider provider, String address, String label) {
      if (need == Need.STORED_KEY) {
        return keys.stored(provider, address, label, stored);
      }
      if (need == Need.HEAD_START && provider instanceof Pbkdf2 slow && !slow.isChained()) {
        keys.start(slow, address);
      }
      if (need == Need.NEW_KEY || (need == Need.SERVICES && !(provider instanceof Pbkdf2))) {
        KeyProvider.Key key = keys.fresh(provider, address);
        written.put(label, Bytes.wrap(key.meta()));
        return key.bytes();
      }
      return new byte[provider.keyLength()];
    }

    @Override
    public @Nullable Function function(String name) {
      return outer.function(name);
    }

    @Override
    public Collection<String> functionNames() {
      return outer.functionNames();
    }

    @Override
    public boolean hidesValues() {
      return true;
    }
  }

  private static <T> T at(Block block, Supplier<T> work) {
    try {
      return work.get();
    } catch (DiagnosticException e) {
      throw new DiagnosticException(e.diagnostics().getFirst().withRange(block.header()));
    }
  }

  private static DiagnosticException unsupported(Block block, List<String> known) {
    String type = block.labels().getFirst();
    return new DiagnosticException(
        Diagnostic.error(
            "Unsupported " + block.type(),
            "The %s \"%s\" is not supported. loam has: %s.%s"
                .formatted(
                    block.type(), type, String.join(", ", known), Suggestions.hint(type, known)),
            block.header()));
  }
}
