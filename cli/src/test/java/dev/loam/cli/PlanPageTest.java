package dev.loam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pages of {@code show -html} and {@code apply -report}, in a real browser. */
class PlanPageTest {
  private static final String VISIBLE = "document.querySelectorAll('.change:not([hidden])').length";

  /**
   * Between any element's text and the page behind it, as the accessibility guidelines define it.
   */
  private static final String LEAST_CONTRAST =
      """
      (light => Math.min(...[...document.body.querySelectorAll('*')].map(each => {
        const pair = [light(getComputedStyle(each).color), light(getComputedStyle(document.body).backgroundColor)];
        return Math.max(...pair) / Math.min(...pair);
      })))(colour => colour.match(/[0-9]+/g).slice(0, 3).map(part => part / 255)
        .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, i) => sum + part * [0.2126, 0.7152, 0.0722][i], 0.05))
      """;

  private static Browser browser;
  private Sandbox sandbox;

  @BeforeAll
  static void launch(@TempDir Path profile) throws IOException {
    browser = new Browser(profile);
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void start(@TempDir Path temporary) throws IOException {
    sandbox = new Sandbox(temporary);
  }

  private String show(String... words) throws Exception {
    String page =
        sandbox
            .loam(Stream.concat(Stream.of("show", "-html"), Stream.of(words)).toList(), "")
            .expect(0)
            .out();
    browser.open(sandbox.write("page.html", page).folder.resolve("page.html"), 1100, 800);
    return page;
  }

  private static String texts(String selector) throws Exception {
    return browser.evaluate(
        "[...document.querySelectorAll('"
            + selector
            + "')].map(each => each.textContent).join('|')");
  }

  @Test
  void showsCausesAndDependencies() throws Exception {
    sandbox
        .write(
            "main.tf",
            """
            variable "zone" {}
            resource "terraform_data" "network" {
              triggers_replace = var.zone
            }
            resource "terraform_data" "subnet" {
              triggers_replace = terraform_data.network.id
            }
            resource "terraform_data" "server" {
              count            = 2
              triggers_replace = terraform_data.subnet.id
            }
            resource "terraform_data" "firewall" {
              input = terraform_data.network.id
            }
            resource "terraform_data" "backup" {
              count = var.zone == "west" ? 1 : 0
              input = terraform_data.subnet.id
            }
            """)
        .loam("apply", "-auto-approve", "-var=zone=east");
    sandbox.loam("plan", "-out=saved", "-var=zone=west");
    show("saved");

    assertThat(texts("h1")).isEqualTo("Plan: 5 to add, 1 to change, 4 to destroy.");
    assertThat(texts("#losses h3")).isEqualTo("var.zone, set by -var (main.tf:1)");
    assertThat(browser.evaluate("document.querySelectorAll('.arrow').length")).isEqualTo("4");
    browser.type("#search", "subnet replaced");
    assertThat(browser.evaluate(VISIBLE)).isEqualTo("3");

    browser.evaluate(
        "document.querySelector('#picture a.update').dispatchEvent(new MouseEvent('click',"
            + " {bubbles: true}))");
    assertThat(browser.evaluate(VISIBLE))
        .as("a link undoes the search that hid its change")
        .isEqualTo("6");
  }

  private void showEverything() throws Exception {
    String text =
        """
        variable "zone" {}
        variable "size" { default = 100 }
        resource "terraform_data" "network" { triggers_replace = var.zone }
        resource "terraform_data" "database" { triggers_replace = terraform_data.network.id }
        resource "terraform_data" "server" {
          count = 2
          input = terraform_data.database.id
        }
        resource "terraform_data" "archive" {}
        resource "terraform_data" "queue" {}
        check "capacity" {
          assert {
            condition     = var.size > 50
            error_message = "The disk needs more than 50 GB."
          }
        }
        check "reachable" {
          assert {
            condition     = terraform_data.database.id != ""
            error_message = "The database has no id."
          }
        }
        output "database" { value = terraform_data.database.id }
        """;
    sandbox.write("main.tf", text).loam("apply", "-auto-approve", "-var=zone=east");
    sandbox
        .write(
            "main.tf",
            text.replace("resource \"terraform_data\" \"archive\" {}", "")
                    .replace("\"queue\"", "\"jobs\"")
                + """
                moved {
                  from = terraform_data.queue
                  to   = terraform_data.jobs
                }
                """)
        .write("terraform.tfvars", "zone = \"west\"\nsize = 20\nregoin = 1\n")
        .loam("plan", "-out=saved");
    show("saved");
  }

  @Test
  void hasAllThatTheTerminalHasWithLossesFirst() throws Exception {
    showEverything();
    assertThat(
            browser.evaluate(
                "[...document.querySelectorAll('body > section')].map(each => each.id)"))
        .isEqualTo("losses,failed-checks,warnings,unknown-checks,moves,picture,changes,outputs");
    assertThat(texts("#losses a"))
        .isEqualTo(
            "replace terraform_data.database|replace terraform_data.network|destroy"
                + " terraform_data.archive");
    assertThat(texts("#failed-checks"))
        .contains("check.capacity", "more than 50 GB", "var.size is 20");
    assertThat(texts("#warnings")).contains("regoin");
    assertThat(texts("#unknown-checks")).contains("check.reachable");
    assertThat(texts("#moves")).contains("terraform_data.queue moves to terraform_data.jobs");
    assertThat(texts(".change summary b")).startsWith("destroy|replace|replace");
    browser.open(sandbox.folder.resolve("page.html"), 1100, 1130);
    browser.screenshot("plan");
  }

  @Test
  void worksByKeyboardOnAPhoneAndInTheDark() throws Exception {
    showEverything();
    int links = Integer.parseInt(browser.evaluate("document.querySelectorAll('nav a').length"));
    for (int i = 0; i <= links; i++) {
      browser.press("Tab");
    }
    browser.press("Enter");
    assertThat(
            browser.evaluate(
                "new Promise(done => setTimeout(() => done(document.activeElement.textContent)))"))
        .isEqualTo("replace terraform_data.database");
    assertThat(
            browser.evaluate(
                "document.activeElement.tagName + document.activeElement.parentElement.open"))
        .isEqualTo("SUMMARYtrue");
    browser.press("Enter");
    assertThat(browser.evaluate("document.activeElement.parentElement.open")).isEqualTo("false");
    for (String key : List.of("/", "Tab", "Enter")) {
      browser.press(key);
    }
    assertThat(texts(".change:not([hidden]) summary code")).isEqualTo("terraform_data.archive");

    for (String scheme : List.of("dark", "light")) {
      browser.prefer(scheme);
      browser.open(sandbox.folder.resolve("page.html"), 360, 900);
      assertThat(browser.evaluate("document.documentElement.scrollWidth")).isEqualTo("360");
      assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
          .isEqualTo(scheme.equals("dark") ? "rgb(22, 24, 28)" : "rgb(255, 255, 255)");
      assertThat(Double.parseDouble(browser.evaluate(LEAST_CONTRAST)))
          .as(scheme)
          .isGreaterThanOrEqualTo(4.5);
      browser.screenshot("phone-" + scheme);
    }
  }

  @Test
  void textStaysTextAndSecretsStayOut() throws Exception {
    sandbox
        .write(
            "main.tf",
            """
            variable "password" {
              sensitive = true
            }
            locals {
              hostile = "</script></pre>\\"'><img src=x onerror=document.title='broken'><script>document.title='broken'</script>{}&amp;"
            }
            resource "terraform_data" "a" {
              for_each         = toset([local.hostile])
              input            = { (local.hostile) = local.hostile, password = var.password }
              triggers_replace = var.password
            }
            resource "terraform_data" "b" {
              input = terraform_data.a
            }
            output "password" {
              value     = var.password
              sensitive = true
            }
            """)
        .loam("apply", "-auto-approve", "-var=password=first<secret>", "-report=first.html");
    sandbox.loam("plan", "-out=saved", "-var=password=second<secret>");

    assertThat(show("saved")).contains("(sensitive value)").doesNotContain("secret&gt;", "secret>");
    assertThat(sandbox.folder.resolve("first.html"))
        .content()
        .doesNotContain("secret&gt;", "secret>", "<img");
    assertThat(
            browser.evaluate("[document.title, document.images.length, document.scripts.length]"))
        .isEqualTo("loam plan,0,1");
    assertThat(texts("summary code"))
        .contains("<img src=x onerror=document.title='broken'><script>", "{}&amp;");
    browser.screenshot("hostile");
  }

  @Test
  void fiveThousandResourcesCanBeSearched() throws Exception {
    sandbox
        .write(
            "part/main.tf",
            """
            variable "after" {}
            resource "terraform_data" "item" {
              count = 100
              input = "${var.after}/${count.index}"
            }
            output "id" {
              value = terraform_data.item[0].id
            }
            """)
        .write(
            "main.tf",
            IntStream.range(0, 50)
                .mapToObj(i ->
                    "module \"m%d\" {\n source = \"./part\"\n after = %s\n}\n"
                        .formatted(i, i < 5 ? "\"start\"" : "module.m" + i / 5 + ".id"))
                .collect(Collectors.joining()))
        .loam("init");
    show();

    assertThat(browser.evaluate(VISIBLE)).isEqualTo("5000");
    browser.screenshot("large");
    browser.type("#search", "module.m37. item[99]");
    assertThat(texts("#found")).isEqualTo("1 of 5000");
    assertThat(texts(".module:not([hidden]) > summary")).isEqualTo("module.m37 100");
  }

  @Test
  void aReportHasOutcomesAndTheCriticalPath() throws Exception {
    sandbox
        .write(
            "main.tf",
            """
            resource "terraform_data" "quick" {}
            resource "terraform_data" "slow" {
              provisioner "local-exec" {
                command = "until test -e started; do sleep 0.05; done; sleep 0.3"
              }
            }
            resource "terraform_data" "side" {
              depends_on = [terraform_data.quick]
              provisioner "local-exec" {
                command = "touch started"
              }
            }
            resource "terraform_data" "broken" {
              depends_on = [terraform_data.quick, terraform_data.slow]
              provisioner "local-exec" {
                command = "sleep 0.3; exit 3"
              }
            }
            resource "terraform_data" "last" {
              depends_on = [terraform_data.broken]
            }
            """)
        .loam(List.of("apply", "-auto-approve", "-report=report.html"), "")
        .expect(1);
    browser.open(sandbox.folder.resolve("report.html"), 1100, 1000);

    assertThat(texts(".critical a")).isEqualTo("terraform_data.slow|terraform_data.broken");
    assertThat(texts("summary i")).isEqualTo("failed|not attempted|done|done|done");
    assertThat(texts(".body p")).contains("held back by terraform_data.broken");
    assertThat(texts("#errors pre")).contains("terraform_data.broken");
    browser.screenshot("report");
  }
}
