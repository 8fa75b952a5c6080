package dev.loam.storage.encryption;

import static java.util.Objects.requireNonNull;

import dev.loam.config.decode.BodyDecoder;
import dev.loam.hcl.eval.Evaluator;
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
import dev.loam.model.schema.ObjectSchema;
import dev.loam.net.ServiceSettings;
import dev.loam.storage.remote.SettingsSchema;
import dev.loam.storage.store.BackendType;
import dev.loam.values.MappingValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a method or a key provider from its block.
 *
 * @param keyMember which of a key provider's two keys the block is given
 */
record BlockReader(
    Scope scope, String keyMember, BackendType.Context context, Diagnostics diagnostics) {
  private static final String ALIAS = "encrypted_metadata_alias";

  EncryptionMethod method(Block block) {
    return switch (block.labels().getFirst()) {
      case "aes_gcm" -> configure(block, AesGcm.SCHEMA, "keys", AesGcm::new);
      case "external" -> configure(block, ExternalMethod.SCHEMA, "keys", ExternalMethod::new);
      case "unencrypted" ->
          configure(
              block, new SettingsSchema().build(), null, (_, _) -> new EncryptionMethod.None());
      default -> throw unsupported(block, List.of("aes_gcm", "external", "unencrypted"));
    };
  }

  KeyProvider provider(Block block) {
    return switch (block.labels().getFirst()) {
      case "pbkdf2" -> configure(block, Pbkdf2.SCHEMA, "chain", Pbkdf2::new);
      case "aws_kms" ->
          configure(block, AwsKms.SCHEMA, null, (settings, _) -> new AwsKms(settings));
      case "gcp_kms" ->
          configure(block, GcpKms.SCHEMA, null, (settings, _) -> new GcpKms(settings));
      case "azure_vault" ->
          configure(block, AzureVault.SCHEMA, null, (settings, _) -> new AzureVault(settings));
      case "openbao" ->
          configure(block, OpenBao.SCHEMA, null, (settings, _) -> new OpenBao(settings));
      case "external" ->
          configure(block, ExternalKeys.SCHEMA, null, (settings, _) -> new ExternalKeys(settings));
      default ->
          throw unsupported(
              block, List.of("pbkdf2", "aws_kms", "gcp_kms", "azure_vault", "openbao", "external"));
    };
  }

  /** {@code keyArgument} names the argument, if any, through which the block is given a key. */
  private <T> T configure(
      Block block,
      ObjectSchema schema,
      @Nullable String keyArgument,
      BiFunction<ServiceSettings, byte @Nullable [], T> make) {
    BodySchema.Builder own = BodySchema.builder();
    if (keyArgument != null) {
      own.optional(keyArgument);
    }
    if (block.type().equals("key_provider")) {
      own.optional(ALIAS);
    }
    Body.Partial parts = block.body().partialContent(own.build(), diagnostics);
    Value values = BodyDecoder.decode(parts.remaining(), schema, scope, diagnostics).unmarkedDeep();
    byte[] key =
        keyArgument != null && parts.content().expression(keyArgument) instanceof Expression given
            ? key(given)
            : null;
    diagnostics.throwIfErrors();
    ServiceSettings settings = context.settings(EncryptionBlocks.address(block), values);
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
    Value pair = Evaluator.evaluate(expression, scope, diagnostics).unmarkedDeep();
    diagnostics.throwIfErrors();
    if (pair.isNull()) {
      return null;
    }
    if (pair instanceof MappingValue
        && pair.entries().get(keyMember) instanceof Value list
        && Octets.of(list) instanceof byte[] key) {
      return key;
    }
    throw new DiagnosticException(
        Diagnostic.error(
            "Invalid key",
            "This must refer to a key provider, such as key_provider.pbkdf2.main.",
            given.range()));
  }

  /** The name under which a key provider's part of the envelope is stored. */
  String label(Block block) {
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
    return given.isNull() || given.asString().isEmpty()
        ? EncryptionBlocks.address(block)
        : given.asString();
  }

  /** Points a failure at the block. */
  static <T> T at(Block block, Supplier<T> work) {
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
