package dev.loam.run.project;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.BackendBlock;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.FileErrors;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.BodySchema;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.storage.Backends;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Merges a backend block with what {@code -backend-config} says and what the user answers. */
public final class BackendSettings {
  private BackendSettings() {}

  public static BackendChoice merge(
      RootContext context,
      Project project,
      BackendBlock block,
      List<String> extras,
      boolean mayAsk) {
    return merge(context, project, block, BackendChoice.written(block, project), extras, mayAsk);
  }

  /** Starts from {@code base} instead of the block's own settings. */
  public static BackendChoice merge(
      RootContext context,
      Project project,
      BackendBlock block,
      BackendChoice base,
      List<String> extras,
      boolean mayAsk) {
    Map<String, Value> settings = new TreeMap<>(base.settings().entries());
    ObjectSchema schema = Backends.named(block.type()).schema();
    for (String extra : extras) {
      String[] pair = extra.split("=", 2);
      if (pair.length == 2) {
        settings.put(pair[0].strip(), parse(schema, pair[0].strip(), pair[1]));
      } else if (!extra.isEmpty()) {
        settings.putAll(read(context, project, block.type(), extra));
      }
    }
    schema
        .attributes()
        .forEach((name, attribute) -> {
          if (attribute.required() && settings.getOrDefault(name, Value.NULL).isNull()) {
            if (!mayAsk) {
              throw new DiagnosticException(
                  Diagnostic.error(
                      "Missing backend setting",
                      "The %s backend needs \"%s\". Set it in the block, or with -backend-config."
                          .formatted(block.type(), name),
                      block.range()));
            }
            settings.put(
                name,
                parse(
                    schema,
                    name,
                    context
                        .ask(
                            name,
                            "A setting of the " + block.type() + " backend.",
                            attribute.sensitive())
                        .orElseThrow(() ->
                            new DiagnosticException(
                                "No answer", "The input ended before loam could read one."))));
          }
        });
    return BackendChoice.of(block.type(), settings);
  }

  /**
   * As with {@code -var}, a value of a simple type is plain text, and any other is an expression.
   */
  private static Value parse(ObjectSchema schema, String name, String text) {
    AttributeSchema attribute = schema.attributes().get(name);
    if (attribute == null
        || List.<Type>of(Type.STRING, Type.NUMBER, Type.BOOL).contains(attribute.type())) {
      return Value.of(text);
    }
    Diagnostics diagnostics = new Diagnostics();
    Value value =
        Evaluator.evaluate(
            Hcl.parseExpression(new SourceFile("-backend-config", text), diagnostics),
            Scope.CONSTANT,
            diagnostics);
    if (diagnostics.hasErrors()) {
      throw new DiagnosticException(
          "Invalid backend settings",
          "The value given for \""
              + name
              + "\" must be a constant expression, such as [\"a\"] or { a = \"b\" }.");
    }
    return value;
  }

  private static Map<String, Value> read(
      RootContext context, Project project, String type, String name) {
    Diagnostics diagnostics = new Diagnostics();
    try {
      SourceFile file = SourceFile.read(name, context.resolve(name), diagnostics);
      diagnostics.throwIfErrors();
      Body body = Hcl.parseFile(requireNonNull(file), diagnostics);
      diagnostics.throwIfErrors();
      BackendChoice written =
          BackendChoice.written(new BackendBlock(type, body, body.range()), project);
      BodySchema.Builder arguments = BodySchema.builder();
      Backends.named(type).schema().attributes().keySet().forEach(arguments::optional);
      Set<String> named =
          body.partialContent(arguments.build(), diagnostics).content().attributes().keySet();
      Map<String, Value> settings = new TreeMap<>(written.settings().entries());
      settings.keySet().removeIf(each -> !named.contains(each) && !body.hasBlock(each));
      return settings;
    } catch (IOException e) {
      throw new DiagnosticException(
          "Cannot read " + name,
          "-backend-config takes NAME=VALUE or a file: " + FileErrors.reason(e) + ".");
    }
  }
}
