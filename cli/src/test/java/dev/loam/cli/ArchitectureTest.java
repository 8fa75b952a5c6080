package dev.loam.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(location ->
              !location.contains("test-classes") && !location.contains("/testprovider/"))
          .importPackages("dev.loam");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.loam.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void theEngineKnowsNoProcessSocketOrFile() {
    noClasses()
        .that()
        .resideInAPackage("dev.loam.engine..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "dev\\.loam\\.model\\.process\\..*|java\\.net\\..*|java\\.lang\\.Process.*|java\\.nio\\.file\\.Files|java\\.nio\\.channels\\..*")
        .check(SOURCE);
  }

  /** The keyboard's stty works on the process's own terminal, even while it exits. */
  @Test
  void programsAreRunInOneWay() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.loam.model.process")
        .and()
        .doNotHaveSimpleName("ProcessKeyboard")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(ProcessBuilder.class)
        .check(SOURCE);
  }

  @Test
  void onlyTheEntryPointsTouchTheProcess() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.loam.cli")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(SOURCE);
  }
}
