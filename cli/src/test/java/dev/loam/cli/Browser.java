package dev.loam.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.codec.Json;
import dev.loam.values.codec.ValueJson;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Chromium, kept off the network and driven through its DevTools protocol. */
final class Browser implements AutoCloseable {
  private final HttpClient client = HttpClient.newHttpClient();
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final Process process;
  private WebSocket socket;

  /** Skips the test if there is no Chromium on the path. */
  Browser(Path profile) throws IOException {
    Optional<Path> program =
        Stream.of(System.getenv("PATH").split(":"))
            .map(folder -> Path.of(folder, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(program.isPresent(), "chromium is missing; run scripts/install-test-tools");
    List<String> command =
        new ArrayList<>(
            List.of(
                program.orElseThrow().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--no-proxy-server",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile,
                "--hide-scrollbars",
                "about:blank"));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("TMPDIR", profile.toString());
    process = builder.start();
  }

  void open(Path page, int width, int height) throws Exception {
    if (socket == null) {
      connect();
    }
    call(
        "Emulation.setDeviceMetricsOverride",
        "{\"width\":%d,\"height\":%d,\"deviceScaleFactor\":1,\"mobile\":false}"
            .formatted(width, height));
    messages.clear();
    send("Page.navigate", "{\"url\":\"" + page.toUri() + "\"}");
    await("{\"method\":\"Page.loadEventFired\"");
  }

  private void connect() throws Exception {
    BufferedReader log = process.inputReader(UTF_8);
    String port =
        log.lines()
            .map(Pattern.compile("DevTools listening on ws://127.0.0.1:(\\d+)")::matcher)
            .filter(Matcher::find)
            .findFirst()
            .orElseThrow()
            .group(1);
    Thread.startVirtualThread(() -> log.lines().forEach(_ -> {}));
    String tab =
        client
            .send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/json/new"))
                    .PUT(HttpRequest.BodyPublishers.noBody())
                    .build(),
                HttpResponse.BodyHandlers.ofString())
            .body();
    StringBuilder message = new StringBuilder();
    socket =
        client
            .newWebSocketBuilder()
            .buildAsync(
                URI.create(text(parse(tab), "webSocketDebuggerUrl")),
                new WebSocket.Listener() {
                  @Override
                  public CompletionStage<?> onText(
                      WebSocket from, CharSequence part, boolean last) {
                    message.append(part);
                    if (last) {
                      messages.add(message.toString());
                      message.setLength(0);
                    }
                    from.request(1);
                    return null;
                  }
                })
            .get();
    call("Page.enable", "{}");
  }

  /** The value of a script, as text. */
  String evaluate(String script) throws Exception {
    Value answer =
        call(
            "Runtime.evaluate",
            new String(
                Json.bytes(json ->
                    json.writeStartObject()
                        .writeStringProperty(
                            "expression", "Promise.resolve(" + script + ").then(String)")
                        .writeBooleanProperty("awaitPromise", true)
                        .writeEndObject()),
                UTF_8));
    assertThat(answer.entries().get("exceptionDetails")).as(script).isNull();
    return text(answer.entries().get("result"), "value");
  }

  /** Replaces the text of an input as a keyboard would. */
  void type(String selector, String words) throws Exception {
    evaluate(
        "(field => { field.focus(); field.select(); })(document.querySelector('"
            + selector
            + "'))");
    call("Input.insertText", "{\"text\":\"" + words + "\"}");
  }

  /** Presses and releases Tab, Enter or a character. */
  void press(String key) throws Exception {
    int code =
        switch (key) {
          case "Tab" -> 9;
          case "Enter" -> 13;
          default -> 0;
        };
    String text = code == 9 ? "" : code == 13 ? "\\r" : key;
    for (String type : List.of("keyDown", "keyUp")) {
      call(
          "Input.dispatchKeyEvent",
          "{\"type\":\"%s\",\"key\":\"%s\",\"windowsVirtualKeyCode\":%d,\"text\":\"%s\"}"
              .formatted(type, key, code, type.equals("keyUp") ? "" : text));
    }
  }

  void prefer(String colourScheme) throws Exception {
    call(
        "Emulation.setEmulatedMedia",
        "{\"features\":[{\"name\":\"prefers-color-scheme\",\"value\":\"" + colourScheme + "\"}]}");
  }

  /** Leaves a picture in cli/target/screenshots, for a person to look at. */
  void screenshot(String name) throws Exception {
    Files.write(
        Files.createDirectories(TestTools.ROOT.resolve("cli/target/screenshots"))
            .resolve(name + ".png"),
        Base64.getDecoder().decode(text(call("Page.captureScreenshot", "{}"), "data")));
  }

  private Value call(String method, String parameters) throws Exception {
    send(method, parameters);
    return requireNonNull(parse(await("{\"id\":1,")).entries().get("result"), method);
  }

  private void send(String method, String parameters) throws Exception {
    socket
        .sendText(
            "{\"id\":%d,\"method\":\"%s\",\"params\":%s}"
                .formatted(method.equals("Page.navigate") ? 2 : 1, method, parameters),
            true)
        .get();
  }

  private String await(String start) throws InterruptedException {
    String message;
    do {
      message = requireNonNull(messages.poll(2, TimeUnit.MINUTES), "an answer from Chromium");
    } while (!message.startsWith(start));
    return message;
  }

  private static Value parse(String json) {
    return ValueJson.readImplied(Json.parser(json));
  }

  private static String text(Value object, String name) {
    return ((StringValue) object.entries().get(name)).text();
  }

  @Override
  public void close() {
    client.shutdownNow();
    List<ProcessHandle> all =
        Stream.concat(process.descendants(), Stream.of(process.toHandle())).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    all.forEach(each -> each.onExit().completeOnTimeout(each, 1, TimeUnit.SECONDS).join());
  }
}
