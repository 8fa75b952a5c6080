package dev.loam.hcl.parser;

import dev.loam.hcl.parser.Token.Kind;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.NativeBody;
import dev.loam.values.Value;

/** Native syntax that starts at an offset in a file: all of it, or the content of a JSON string. */
record NativeText(SourceFile file, String text, int base) implements Expression.JsonString.Reader {
  NativeText(SourceFile file) {
    this(file, file.text(), 0);
  }

  NativeBody body(Diagnostics diagnostics) {
    return new BodyParser(new Tokens(file, text, base, Lexer.scan(text)), diagnostics).file();
  }

  @Override
  public Expression expression(Diagnostics diagnostics) {
    Tokens tokens = new Tokens(file, text, base, Lexer.scan(text));
    try {
      Expression expression = new ExpressionParser(tokens).expression();
      tokens.expect(Kind.END, "Extra text after the expression", "nothing more");
      return expression;
    } catch (SyntaxException e) {
      return invalid(e, diagnostics);
    }
  }

  @Override
  public Expression template(Diagnostics diagnostics) {
    if (text.indexOf('{') < 0) {
      return new Expression.Literal(Value.of(text), range());
    }
    Tokens tokens = new Tokens(file, text, base, Lexer.scanTemplate(text));
    try {
      return new TemplateParser(tokens, new ExpressionParser(tokens)).bare();
    } catch (SyntaxException e) {
      return invalid(e, diagnostics);
    }
  }

  private Expression invalid(SyntaxException failure, Diagnostics diagnostics) {
    diagnostics.add(failure.diagnostic());
    return new Expression.Invalid(range());
  }

  private Range range() {
    return new Range(file, base, base + text.length());
  }
}
