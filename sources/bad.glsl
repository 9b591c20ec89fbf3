

float f() { return unknown; }