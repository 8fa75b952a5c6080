package dev.loam.cli.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.run.Cancellation;
import dev.loam.views.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Asks the user. Each question reads exactly one line, so that piped answers are not lost. */
public final class Prompts {
  private Prompts() {}

  public static boolean allowed(Context context, Arguments arguments) {
    return !arguments.isOff(Flags.INPUT)
        && !arguments.isOn(Flags.JSON)
        && !List.of("0", "false")
            .contains(
                requireNonNullElse(context.host().variable("TF_INPUT"), "")
                    .toLowerCase(Locale.ROOT));
  }

  /** Throws at the end of input, or if the run is stopped meanwhile. */
  public static String ask(Context context, String question, String explanation, boolean secret) {
    return tryToAsk(context, question, explanation, secret)
        .orElseThrow(() ->
            new DiagnosticException("No answer", "The input ended before loam could read one."));
  }

  /** Gives nothing at the end of input. */
  public static Optional<String> tryToAsk(
      Context context, String question, String explanation, boolean secret) {
    return secret
        ? context.host().keyboard().unseen(() -> converse(context, question, explanation))
        : converse(context, question, explanation);
  }

  private static Optional<String> converse(Context context, String question, String explanation) {
    Terminal terminal = context.terminal();
    terminal.println(question);
    explanation.lines().forEach(line -> terminal.println("  " + line));
    terminal.print((explanation.isEmpty() ? "" : "\n") + "  Enter a value: ");
    terminal.flush();
    CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
    try (Cancellation.Subscription _ =
        context.cancellation().onRequest(() -> answer.complete(Optional.empty()))) {
      Thread.ofPlatform().daemon().start(() -> answer.complete(readLine(context.host().in())));
      Optional<String> line = answer.join();
      terminal.println("");
      if (context.cancellation().isRequested()) {
        throw new DiagnosticException(
            "Interrupted", "loam was asked to stop while it waited for an answer.");
      }
      return line;
    }
  }

  /** Only the exact word "yes" approves. */
  public static boolean confirm(Context context, String question, String explanation) {
    return ask(context, "\n" + question, explanation + "\nOnly 'yes' goes ahead.", false)
        .equals("yes");
  }

  /** Gives nothing at the end of input. */
  public static Optional<String> readLine(InputStream in) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try {
      int next = in.read();
      for (; next >= 0 && next != '\n'; next = in.read()) {
        line.write(next);
      }
      return next < 0 && line.size() == 0
          ? Optional.empty()
          : Optional.of(line.toString(UTF_8).stripTrailing());
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
