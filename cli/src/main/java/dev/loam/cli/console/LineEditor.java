package dev.loam.cli.console;

import dev.loam.cli.context.Context;
import dev.loam.hcl.source.DiagnosticException;
import java.io.IOException;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The console on a terminal. History is kept in memory only, since lines may hold secrets. */
final class LineEditor {
  private LineEditor() {}

  static void run(Context context, ConsoleSession session) {
    try (Terminal terminal = TerminalBuilder.builder().system(true).build()) {
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(new Words())
              .completer((_, line, candidates) ->
                  session
                      .completions(line.word().substring(0, line.wordCursor()))
                      .forEach(name ->
                          candidates.add(new Candidate(name, name, null, null, null, null, false))))
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .variable(LineReader.SECONDARY_PROMPT_PATTERN, "  ")
              .build();
      for (String line = read(reader); !ConsoleSession.isExit(line); line = read(reader)) {
        try {
          context.terminal().print(line.isBlank() ? "" : session.answer(line) + "\n");
        } catch (DiagnosticException e) {
          context.report(e.diagnostics());
        }
        context.terminal().flush();
      }
    } catch (IOException e) {
      throw new DiagnosticException("Cannot use the terminal", e.getMessage() + ".");
    }
  }

  /** Ctrl-C drops what was typed, and leaves if there was nothing. */
  private static String read(LineReader reader) {
    try {
      return reader.readLine("> ");
    } catch (UserInterruptException e) {
      return e.getPartialLine().isEmpty() ? "exit" : "";
    } catch (EndOfFileException e) {
      return "exit";
    }
  }

  /** Takes names for words, and asks for another line while a bracket is open. */
  private static final class Words extends DefaultParser {
    Words() {
      setQuoteChars(new char[] {'"'});
    }

    @Override
    public boolean isDelimiterChar(CharSequence line, int position) {
      return " \t\n(){},=!<>+*/%?&|".indexOf(line.charAt(position)) >= 0
          || (line.charAt(position) == '['
              && (position == 0 || !Character.isLetterOrDigit(line.charAt(position - 1))));
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
      String code = line.replaceAll("\"(?:[^\"\\\\]++|\\\\.)*+\"|(?:#|//).*", "");
      if (context == ParseContext.ACCEPT_LINE
          && code.replaceAll("[^(\\[{]", "").length() > code.replaceAll("[^)\\]}]", "").length()) {
        throw new EOFError(-1, -1, "a bracket is open");
      }
      ParsedLine parsed = super.parse(line, cursor, context);
      // A plain result keeps the editor from putting backslashes into completed names.
      return new Plain(
          parsed.word(), parsed.wordCursor(), parsed.wordIndex(), parsed.words(), line, cursor);
    }
  }

  private record Plain(
      String word, int wordCursor, int wordIndex, List<String> words, String line, int cursor)
      implements CompletingParsedLine {
    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return wordCursor;
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
