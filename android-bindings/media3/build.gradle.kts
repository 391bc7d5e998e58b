plugins {
    alias(libs.plugins.android.library)
    `maven-publish`
}

android.namespace = "dev.tactus.media3"

kotlin.explicitApi()

dependencies {
    api(project(":tactus"))
    api(libs.media3.common)
    implementation(libs.media3.exoplayer)

    testImplementation(libs.junit)
    testImplementation(libs.media3.test.utils)
    testImplementation(libs.robolectric)
}
