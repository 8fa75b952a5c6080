package dev.loam.hcl.format;

import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.parser.Lexer;
import dev.loam.hcl.parser.Token;
import dev.loam.hcl.parser.Token.Kind;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Block;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.NativeBody;
import dev.loam.values.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Rewrites what Terraform 0.11 needed: quoted types, lone interpolations and unquoted labels. */
final class Idioms {
  /** Replaces the words from some offset up to {@code end}. */
  private record Edit(int end, UnaryOperator<List<Word>> rewrite) {}

  private final Map<Integer, Edit> edits = new HashMap<>();

  private Idioms() {}

  static List<Word> modernise(String text, NativeBody file) {
    Idioms idioms = new Idioms();
    idioms.body(file, true, false);
    List<Token> tokens = Lexer.scan(text);
    List<Word> words = new ArrayList<>(tokens.size());
    int next = 0;
    while (tokens.get(next).kind() != Kind.END) {
      Edit edit = idioms.edits.get(tokens.get(next).start());
      if (edit == null) {
        words.add(Word.of(tokens.get(next++), text));
        continue;
      }
      List<Word> old = new ArrayList<>();
      while (tokens.get(next).start() < edit.end()) {
        old.add(Word.of(tokens.get(next++), text));
      }
      words.addAll(edit.rewrite().apply(old));
    }
    return words;
  }

  private void body(NativeBody body, boolean topLevel, boolean variable) {
    for (Attribute argument : body.arguments().values()) {
      Expression value = argument.expression();
      if (variable && argument.name().equals("type")) {
        edit(value.range(), Idioms::type);
      } else if (value instanceof Expression.Interpolation) {
        edit(value.range(), Idioms::unwrap);
      }
    }
    for (Block block : body.blocks()) {
      if (!block.labels().isEmpty()) {
        String labels =
            block.labels().stream().map(Quoting.SOURCE::quote).collect(Collectors.joining());
        edit(
            block.labelRanges().getFirst().to(block.labelRanges().getLast()),
            _ -> Word.scan(labels));
      }
      body((NativeBody) block.body(), false, topLevel && block.type().equals("variable"));
    }
  }

  private void edit(Range range, UnaryOperator<List<Word>> rewrite) {
    edits.put(range.start(), new Edit(range.end(), rewrite));
  }

  private static List<Word> type(List<Word> words) {
    String written = words.stream().map(Word::text).collect(Collectors.joining());
    return switch (written) {
      case "list", "map", "set" -> Word.scan(written + "(any)");
      case "\"string\"" -> Word.scan("string");
      case "\"list\"" -> Word.scan("list(string)");
      case "\"map\"" -> Word.scan("map(string)");
      default -> words;
    };
  }

  /** Takes the expression out of {@code "${...}"}, and keeps it in one piece if it spans lines. */
  private static List<Word> unwrap(List<Word> words) {
    if (words.getFirst().kind() != Kind.OPEN_QUOTE) {
      return words;
    }
    List<Word> inner = new ArrayList<>(words.subList(2, words.size() - 2));
    int start = 0;
    while (inner.get(start).kind() == Kind.NEWLINE) {
      start++;
    }
    inner.subList(0, start).clear();
    while (inner.getLast().kind() == Kind.NEWLINE) {
      inner.removeLast();
    }
    boolean enclosed =
        inner.getFirst().kind() == Kind.OPEN_PARENTHESIS
            && inner.getLast().kind() == Kind.CLOSE_PARENTHESIS;
    if (!enclosed && inner.stream().anyMatch(word -> word.kind() == Kind.NEWLINE)) {
      inner.addFirst(new Word(Kind.OPEN_PARENTHESIS, "("));
      inner.add(new Word(Kind.CLOSE_PARENTHESIS, ")"));
    }
    return staysValid(inner) ? inner : words;
  }

  /** A comment or a heredoc inside the braces may need them. Terraform would break such a file. */
  private static boolean staysValid(List<Word> expression) {
    Diagnostics errors = new Diagnostics();
    Hcl.parseNativeFile(new SourceFile("", "b { a = " + Layout.apply(expression) + " }"), errors);
    return !errors.hasErrors();
  }
}
