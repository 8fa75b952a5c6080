package dev.loam.views.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.event.TestEvent;
import dev.loam.model.event.TestStatus;
import dev.loam.model.run.Secrets;
import dev.loam.views.diagnostic.DiagnosticText;
import dev.loam.views.diagnostic.Shown;
import dev.loam.views.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Gathers test results into the JUnit XML that CI systems read: a suite for each file, and a case
 * for each run.
 */
public final class JUnitReport implements Consumer<TestEvent> {
  private final Secrets secrets;
  private final Map<String, List<TestEvent.RunEnded>> files = new LinkedHashMap<>();
  private final Map<String, List<Diagnostic>> cleanUps = new HashMap<>();

  public JUnitReport(Secrets secrets) {
    this.secrets = secrets;
  }

  @Override
  public synchronized void accept(TestEvent event) {
    switch (event) {
      case TestEvent.FileStarted(String file) -> files.put(file, new ArrayList<>());
      case TestEvent.RunEnded run -> requireNonNull(files.get(run.file())).add(run);
      case TestEvent.Destroyed destroyed ->
          cleanUps
              .computeIfAbsent(destroyed.file(), _ -> new ArrayList<>())
              .addAll(destroyed.diagnostics());
      default -> {}
    }
  }

  public synchronized byte[] document() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuites");
      for (Map.Entry<String, List<TestEvent.RunEnded>> file : files.entrySet()) {
        suite(xml, file.getKey(), file.getValue());
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return bytes.toByteArray();
  }

  private void suite(XMLStreamWriter xml, String file, List<TestEvent.RunEnded> runs)
      throws XMLStreamException {
    List<TestStatus> statuses = runs.stream().map(TestEvent.RunEnded::status).toList();
    start(
        xml,
        1,
        "testsuite",
        "name",
        file,
        "tests",
        runs.size(),
        "skipped",
        Collections.frequency(statuses, TestStatus.SKIP),
        "failures",
        Collections.frequency(statuses, TestStatus.FAIL),
        "errors",
        Collections.frequency(statuses, TestStatus.ERROR));
    for (TestEvent.RunEnded run : runs) {
      start(xml, 2, "testcase", "name", run.run(), "classname", file);
      if (run.status() != TestStatus.SKIP) {
        xml.writeAttribute("time", String.valueOf(run.took().toMillis() / 1000.0));
        xml.writeAttribute("timestamp", run.started().truncatedTo(ChronoUnit.SECONDS).toString());
      }
      String first =
          run.diagnostics().stream()
              .filter(Diagnostic::isError)
              .findFirst()
              .map(error -> Shown.of(error, secrets))
              .map(error -> error.summary() + ": " + error.detail())
              .orElse("");
      switch (run.status()) {
        case SKIP ->
            element(
                xml,
                3,
                "skipped",
                List.of(),
                "message",
                "An earlier error or an interruption ended the file.");
        case FAIL -> element(xml, 3, "failure", run.diagnostics(), "message", first);
        case ERROR -> element(xml, 3, "error", run.diagnostics(), "message", first);
        case PASS -> standardError(xml, 3, run.diagnostics());
      }
      xml.writeEndElement();
    }
    standardError(xml, 2, cleanUps.getOrDefault(file, List.of()));
    xml.writeCharacters("\n  ");
    xml.writeEndElement();
  }

  private void standardError(XMLStreamWriter xml, int depth, List<Diagnostic> diagnostics)
      throws XMLStreamException {
    if (!diagnostics.isEmpty()) {
      element(xml, depth, "system-err", diagnostics);
    }
  }

  private void element(
      XMLStreamWriter xml, int depth, String name, List<Diagnostic> content, Object... attributes)
      throws XMLStreamException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(text, text, false, Terminal.DEFAULT_WIDTH, secrets);
    new DiagnosticText(terminal).print(content);
    terminal.flush();
    start(xml, depth, name, attributes);
    xml.writeCharacters(legal(text.toString(UTF_8)));
    xml.writeEndElement();
  }

  /** {@code attributes} alternates names and values. */
  private static void start(XMLStreamWriter xml, int depth, String name, Object... attributes)
      throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(name);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i].toString(), legal(attributes[i + 1].toString()));
    }
  }

  /** XML has no way to write most control characters. */
  private static String legal(String text) {
    return text.replaceAll("[\\p{Cc}\\x{FFFE}\\x{FFFF}&&[^\n\t]]", "?");
  }
}
