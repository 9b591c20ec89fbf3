


out vec4 color;