package dev.loam.hcl.parser;

import dev.loam.hcl.parser.Token.Kind;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Limits;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.NativeBody;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses the arguments and blocks of a native file, going on after each broken one. */
final class BodyParser {
  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final Diagnostics diagnostics;
  private int errors;
  private boolean recovered;

  /** A body being read. */
  private record Items(Map<String, Attribute> attributes, List<Block> blocks) {
    Items() {
      this(new LinkedHashMap<>(), new ArrayList<>());
    }

    NativeBody body(Range range) {
      return new NativeBody(Collections.unmodifiableMap(attributes), List.copyOf(blocks), range);
    }
  }

  BodyParser(Tokens tokens, Diagnostics diagnostics) {
    this.tokens = tokens;
    this.expressions = new ExpressionParser(tokens);
    this.diagnostics = diagnostics;
  }

  // file = body END
  NativeBody file() {
    tokens.seeLineBreaks(true);
    Items items = new Items();
    try {
      for (body(items); !tokens.at(Kind.END); body(items)) {
        Token brace = tokens.next();
        // After a recovery, a brace too many or too few is most likely the same mistake.
        if (!recovered) {
          report(
              Diagnostic.error(
                  "Unmatched closing brace",
                  "No block is open here. Remove this brace.",
                  tokens.range(brace)));
        }
      }
    } catch (SyntaxException e) {
      diagnostics.add(e.diagnostic());
    }
    return items.body(tokens.range(0, 0));
  }

  // body = { item | NEWLINE }
  private void body(Items items) {
    while (!tokens.at(Kind.END) && !tokens.at(Kind.CLOSE_BRACE)) {
      if (tokens.peek().kind().endsLine()) {
        tokens.next();
        continue;
      }
      Tokens.Mark start = tokens.mark();
      try {
        item(items);
      } catch (SyntaxException e) {
        if (e.fatal() || errors >= Limits.SYNTAX_ERRORS) {
          throw e;
        }
        report(e.diagnostic());
        recovered = true;
        tokens.skipItem(start);
      }
    }
  }

  // item = ( attribute | block ) ( NEWLINE | END )
  private void item(Items items) {
    Token name =
        tokens.expect(
            Kind.NAME,
            "Expected an argument or a block",
            "an unquoted name that starts an argument or a block");
    if (tokens.at(Kind.ASSIGN)) {
      attribute(name, items);
      endOfLine("argument");
    } else {
      block(name, items);
      endOfLine("block");
    }
  }

  private void endOfLine(String item) {
    if (!tokens.peek().kind().endsLine() && !tokens.at(Kind.END)) {
      String comma = tokens.at(Kind.COMMA) ? " (commas do not separate arguments or blocks)" : "";
      throw tokens.unexpected("Missing line break", "a new line after the " + item + comma);
    }
  }

  // attribute = NAME "=" expression
  private void attribute(Token nameToken, Items items) {
    String name = tokens.text(nameToken);
    Range nameRange = tokens.range(nameToken);
    // A broken value still defines the name, so that nothing complains of its absence.
    Attribute earlier =
        items
            .attributes()
            .putIfAbsent(
                name, new Attribute(name, new Expression.Invalid(nameRange), nameRange, nameRange));
    tokens.next();
    Expression value = expressions.expression();
    if (earlier == null) {
      items.attributes().put(name, new Attribute(name, value, nameRange, tokens.since(nameToken)));
    } else {
      report(
          Diagnostic.error(
              "Duplicate argument",
              "\""
                  + name
                  + "\" is already set at "
                  + earlier.nameRange()
                  + ". Keep one of the two.",
              nameRange));
    }
  }

  // block = NAME { NAME | label } "{" ( NEWLINE body | [ attribute ] ) "}"
  private void block(Token type, Items items) {
    List<String> labels = new ArrayList<>();
    List<Range> labelRanges = new ArrayList<>();
    while (tokens.at(Kind.NAME) || tokens.at(Kind.OPEN_QUOTE)) {
      Token first = tokens.next();
      labels.add(first.kind() == Kind.NAME ? tokens.text(first) : label(first));
      labelRanges.add(tokens.since(first));
    }
    Range header = tokens.since(type);
    Token open =
        tokens.expect(
            Kind.OPEN_BRACE,
            "Incomplete argument or block",
            labels.isEmpty()
                ? "\"=\" and a value, or \"{\" on the same line"
                : "another label, or \"{\" on the same line");
    tokens.enter();
    Items inner = new Items();
    if (tokens.peek().kind().endsLine() || tokens.at(Kind.END) || tokens.at(Kind.CLOSE_BRACE)) {
      body(inner);
    } else {
      singleLine(inner);
    }
    if (!tokens.accept(Kind.CLOSE_BRACE) && !recovered) {
      report(
          Diagnostic.error(
              "Unclosed block",
              "The file ends before this block's closing brace. The brace that is missing may be"
                  + " one inside it.",
              tokens.range(open)));
    }
    tokens.leave();
    items
        .blocks()
        .add(
            new Block(
                tokens.text(type),
                List.copyOf(labels),
                List.copyOf(labelRanges),
                inner.body(tokens.range(open)),
                header));
  }

  private void singleLine(Items inner) {
    String summary = "Invalid single-line block";
    Token name = tokens.expect(Kind.NAME, summary, "an argument's name or a new line");
    if (!tokens.at(Kind.ASSIGN)) {
      throw tokens.unexpected(summary, "\"=\" (a nested block must start on its own line)");
    }
    attribute(name, inner);
    if (!tokens.at(Kind.CLOSE_BRACE) && !tokens.at(Kind.END)) {
      throw tokens.unexpected(summary, "\"}\" (a block on one line holds a single argument)");
    }
  }

  // label = '"' [ TEXT ] '"'
  private String label(Token quote) {
    if (new TemplateParser(tokens, expressions).delimited(quote)
        instanceof Expression.Literal literal) {
      return literal.value().asString();
    }
    throw new SyntaxException(
        "Invalid block label",
        "A label is plain text: it cannot hold ${...} or %{...}.",
        tokens.since(quote));
  }

  private void report(Diagnostic error) {
    if (errors++ < Limits.SYNTAX_ERRORS) {
      diagnostics.add(error);
    }
  }
}
