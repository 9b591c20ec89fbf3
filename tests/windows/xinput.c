/* A stand-in for xinput1_4.dll, whose gamepads a test plugs in. */
#include <windows.h>
#include <xinput.h>

__declspec(dllexport) const XINPUT_GAMEPAD *sockets[XUSER_MAX_COUNT];

__declspec(dllexport) DWORD WINAPI XInputGetState(DWORD user, XINPUT_STATE *state) {
    if (!sockets[user]) return ERROR_DEVICE_NOT_CONNECTED;
    state->Gamepad = *sockets[user];
    return ERROR_SUCCESS;
}
