import com.android.build.api.dsl.ApplicationExtension
import com.android.build.api.dsl.CommonExtension
import com.android.build.api.dsl.LibraryExtension
import kotlinx.validation.KotlinApiBuildTask
import kotlinx.validation.KotlinApiCompareTask
import org.gradle.api.tasks.testing.logging.TestExceptionFormat
import java.time.Duration

plugins {
    alias(libs.plugins.android.application) apply false
    alias(libs.plugins.android.library) apply false
    alias(libs.plugins.compose.compiler) apply false
    alias(libs.plugins.api.validator) apply false
}

val compileApi = libs.versions.compileSdk.get().toInt()
val minApi = libs.versions.minSdk.get().toInt()
val release = libs.versions.tactus.get()

fun folder(property: String) = file(providers.gradleProperty(property).get())

fun CommonExtension.configureModule() {
    compileSdk = compileApi
    defaultConfig.minSdk = minApi
    compileOptions.sourceCompatibility = JavaVersion.VERSION_17
    compileOptions.targetCompatibility = JavaVersion.VERSION_17
    // Cargo has stripped it, and there may be no NDK to do so again.
    packaging.jniLibs.keepDebugSymbols += "**/*.so"
    lint.warningsAsErrors = true
    lint.textReport = true
    // These go online, or change their verdict with the date.
    lint.disable += setOf("AndroidGradlePluginVersion", "GradleDependency", "NewerVersionAvailable", "OldTargetApi")
}

fun ApplicationExtension.configureSigning() {
    val store = providers.gradleProperty("signingStore").orNull ?: return
    buildTypes.getByName("release").signingConfig = signingConfigs.create("provided") {
        storeFile = file(store)
        storePassword = providers.gradleProperty("signingPassword").get()
        keyAlias = providers.gradleProperty("signingAlias").get()
        keyPassword = storePassword
    }
}

fun Project.configurePublishing() {
    group = "dev.tactus"
    version = release
    extensions.getByType<LibraryExtension>().publishing.singleVariant("release") { withSourcesJar() }
    extensions.configure<PublishingExtension> {
        repositories.maven(folder("tactus.output").resolve("maven"))
        publications.register<MavenPublication>("release") {
            afterEvaluate { from(components["release"]) }
            pom.licenses { listOf("MIT", "Apache-2.0").forEach { license { name = it } } }
        }
    }
}

// The validator's plugin does not know of Android's built-in Kotlin, so its tasks are set up here.
fun Project.configureApiCheck() {
    val readers = listOf(rootProject.libs.asm.tree, rootProject.libs.kotlin.metadata).map { it.get() }
    val committed = layout.projectDirectory.file("api/$name.api")
    val build = tasks.register<KotlinApiBuildTask>("apiBuild") {
        runtimeClasspath.from(configurations.detachedConfiguration(*readers.toTypedArray()))
        inputClassesDirs.from(tasks.named("compileDebugKotlin"))
        outputApiFile = layout.buildDirectory.file("api/${committed.asFile.name}")
    }
    tasks.register<KotlinApiCompareTask>("apiCheck") {
        description = "Fails if the public API differs from its dump."
        projectApiFile = committed
        generatedApiFile = build.flatMap { it.outputApiFile }
    }
    tasks.register<Copy>("apiDump") {
        description = "Accepts a change of the public API."
        from(build)
        into(committed.asFile.parentFile)
    }
}

// The JVM only warns of most misuse of JNI, and Robolectric's own libraries draw warnings too. Ours fail the task.
fun Test.checkJni() {
    val log = temporaryDir.resolve("jvm.log")
    jvmArgs("-Xcheck:jni", "-XX:TieredStopAtLevel=1")
    jvmArgs("-XX:+UnlockDiagnosticVMOptions", "-XX:-DisplayVMOutput", "-XX:+LogVMOutput", "-XX:LogFile=$log")
    doLast {
        val ours = Regex("WARNING.*(JNI|native method).*\n(?!\tat (jdk|java|android|org)\\.).*").find(log.readText())
        check(ours == null) { "${ours?.value}\nSee $log" }
    }
}

// A JVM loads a native library for one class loader only, so each API level gets a test task of its own.
fun Project.configureTests() {
    tasks.withType<Test>().configureEach {
        systemProperty("java.library.path", folder("tactus.jvmLibrary"))
        systemProperty("robolectric.enabledSdks", if (name == "testApi$minApi") minApi else compileApi)
        maxHeapSize = "2g"
        jvmArgs("--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC")
        jvmArgs(listOf("java.io", "java.lang", "jdk.internal.access").map { "--add-opens=java.base/$it=ALL-UNNAMED" })
        if (name != "benchmark") checkJni()
        timeout = Duration.ofMinutes(15)
        testLogging.exceptionFormat = TestExceptionFormat.FULL
        outputs.upToDateWhen { false }
        outputs.cacheIf { false }
    }
    tasks.register<Test>("testApi$minApi") {
        description = "Runs the unit tests on the oldest Android that is supported."
        val newest = tasks.getByName<Test>("testDebugUnitTest")
        classpath = newest.classpath
        testClassesDirs = newest.testClassesDirs
        exclude("**/*Benchmark*")
    }
}

subprojects {
    plugins.withId("com.android.library") {
        extensions.getByType<LibraryExtension>().configureModule()
        configureTests()
        plugins.withId("maven-publish") {
            configurePublishing()
            configureApiCheck()
        }
    }
    plugins.withId("com.android.application") {
        extensions.configure<ApplicationExtension> {
            configureModule()
            configureSigning()
        }
        configureTests()
    }
}

val ktlintCli: Configuration by configurations.creating {
    attributes.attribute(Bundling.BUNDLING_ATTRIBUTE, objects.named(Bundling.SHADOWED))
}

dependencies { ktlintCli(libs.ktlint) }

for ((task, options) in mapOf("ktlint" to emptyList(), "ktlintFormat" to listOf("--format"))) {
    tasks.register<JavaExec>(task) {
        description = "Runs ktlint on the Kotlin sources, or on those under -Ponly=FOLDER."
        classpath = ktlintCli
        mainClass = "com.pinterest.ktlint.Main"
        jvmArgs("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
        val only = providers.gradleProperty("only").orNull
        val sources = listOf(only ?: "android-*").flatMap { listOf("$it/**/*.kt", "$it/**/*.kts") }
        args(options + sources + listOfNotNull("*.kts".takeIf { only == null }) + "!**/build/**")
    }
}
