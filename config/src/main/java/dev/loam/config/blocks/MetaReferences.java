package dev.loam.config.blocks;

import dev.loam.config.tree.ProviderName;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.Target;
import dev.loam.values.StringValue;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the references that meta-arguments are written with, which are never evaluated. */
final class MetaReferences {
  private MetaReferences() {}

  /** Accepts, with a warning, a reference or keyword in quotes, as Terraform 0.11 needed them. */
  static Expression unquote(Expression expression, Diagnostics diagnostics) {
    if (!(expression instanceof Expression.Literal(StringValue string, Range range))) {
      return expression;
    }
    Traversal parsed = Hcl.parseTraversal(new SourceFile("", string.text()), new Diagnostics());
    if (parsed == null) {
      return expression;
    }
    diagnostics.warning(
        "Quotes around a reference or keyword",
        "They were needed before Terraform 0.12. Write " + parsed + " without them.",
        range);
    List<Traversal.Step> steps =
        parsed.steps().stream()
            .<Traversal.Step>map(step ->
                switch (step) {
                  case Traversal.AttributeStep attribute ->
                      new Traversal.AttributeStep(attribute.name(), range);
                  case Traversal.IndexStep index -> new Traversal.IndexStep(index.key(), range);
                })
            .toList();
    return new Expression.Reference(new Traversal(parsed.root(), range, steps, range));
  }

  static List<Expression> elements(
      String argument, Expression expression, Diagnostics diagnostics) {
    List<Expression> elements = Expressions.asList(expression);
    if (elements == null && !(expression instanceof Expression.Invalid)) {
      diagnostics.error(
          "Invalid " + argument,
          "It must be a list written out in square brackets. It cannot be computed.",
          expression.range());
    }
    return elements == null ? List.of() : elements;
  }

  static List<Traversal> list(String argument, Expression expression, Diagnostics diagnostics) {
    return elements(argument, expression, diagnostics).stream()
        .flatMap(element ->
            Stream.ofNullable(traversal(argument, unquote(element, diagnostics), diagnostics)))
        .toList();
  }

  static @Nullable Traversal traversal(
      String argument, Expression expression, Diagnostics diagnostics) {
    Traversal traversal = Expressions.asTraversal(expression);
    if (traversal == null) {
      diagnostics.error(
          "Invalid reference in " + argument,
          "Only names joined by dots, with constant keys, belong here: no splats, calls, operators"
              + " or strings.",
          expression.range());
    }
    return traversal;
  }

  // provider = NAME [ "." NAME ]
  static @Nullable ProviderName provider(Expression expression, Diagnostics diagnostics) {
    Traversal traversal = Expressions.asTraversal(unquote(expression, diagnostics));
    if (traversal == null
        || traversal.steps().size() != (traversal.attributeAt(0) == null ? 0 : 1)) {
      diagnostics.error(
          "Invalid provider reference",
          "Write a provider's local name, perhaps with an alias, as in aws or aws.west. It cannot"
              + " be computed.",
          expression.range());
      return null;
    }
    return ProviderBlocks.checkLocalName(traversal.root(), expression.range(), diagnostics)
        ? new ProviderName(traversal.root(), traversal.attributeAt(0))
        : null;
  }

  /** A provider configuration, with the key of one of its instances if it has several. */
  record KeyedProvider(ProviderName name, @Nullable Expression key) {}

  // keyed provider = provider | NAME "." NAME "[" key "]"
  static @Nullable KeyedProvider keyedProvider(Expression expression, Diagnostics diagnostics) {
    KeyedAddress address = new KeyedAddress(expression);
    if (address.name() instanceof String localName
        && address.name() instanceof String alias
        && address.key() instanceof Expression key
        && address.atEnd()) {
      return new KeyedProvider(new ProviderName(localName, alias), key);
    }
    return provider(expression, diagnostics) instanceof ProviderName name
        ? new KeyedProvider(name, null)
        : null;
  }

  /** Null after an error. */
  static @Nullable Target target(Traversal traversal, Diagnostics diagnostics) {
    try {
      return Addresses.target(traversal);
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
      return null;
    }
  }
}
