plugins {
    alias(libs.plugins.android.library)
    `maven-publish`
}

// `cargo xtask` fills both: they come from Cargo's side of the build.
val nativeLibraries = rootProject.file(providers.gradleProperty("tactus.output").get()).resolve("jniLibs")
val btleplugJava = rootProject.file("target/android/btleplug")

android {
    namespace = "dev.tactus"
    defaultConfig.consumerProguardFiles("consumer-rules.pro")
    sourceSets.getByName("main") {
        java.directories += btleplugJava.path
        jniLibs.directories += nativeLibraries.path
    }
    testOptions.unitTests.all { it.exclude("**/*Benchmark*") }
}

kotlin.explicitApi()

dependencies {
    api(libs.coroutines.android)

    testImplementation(libs.junit)
    testImplementation(libs.robolectric)
}

// Without this an AAR or APK would build, and crash as it starts.
tasks.named { it == "bundleReleaseAar" || it.endsWith("JniLibsProjectOnly") }.configureEach {
    val libraries = listOf("arm64-v8a", "x86_64").map { nativeLibraries.resolve("$it/libtactus.so") }
    doFirst { check(libraries.all(File::exists)) { "The native libraries are not built: run `cargo xtask android`." } }
}

tasks.register<Test>("benchmark") {
    description = "Times a warm recommend, and writes build/benchmark.json."
    val tests = tasks.getByName<Test>("testDebugUnitTest")
    classpath = tests.classpath
    testClassesDirs = tests.testClassesDirs
    include("**/*Benchmark.class")
}
