float4 Tint = {1, 1, 1, 1};
